act: The Tide
beat: The inspector decides what is so

crossroads:
  afternoon: {ways: [look, listen], visits: 1, then: [verdict]}
  verdict: {ways: [strike, raise]}

storylets:
  look:
    choice: Go down under the Sea Door
    at: pit
    text: Mr Pardew has stamped a brass pound as forty tons, to hold the Sea Door shut. The town makes up the difference.
    summary: You learn where the weight has gone.
    remove: [weight]
    next: [verdict]
  listen:
    choice: Follow the light on the sea wall
    at: pit
    text: The light is Mr Pardew's. He sent the postcard, because his stamp is broken and the Sea Door needs more weight.
    summary: You learn who sent the unsigned postcard.
    remove: [postcard]
    next: [verdict]
  strike:
    choice: Cancel the false mark
    text: The weight goes home, and the sea comes in after it.
    summary: The town floods.
    ending: true
  raise:
    choice: Stamp the pound heavier still
    text: The Door holds, and the town leaves the ground.
    summary: The town floats.
    ending: true
  out_of_time:
    text: The tide does not wait for your decision.
    summary: Time runs out.
    ending: true
