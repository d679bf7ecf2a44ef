title: Short Weight
theme: What is owed does not go away by being written down somewhere else.

premise:
  character: An Assistant Inspector of Weights and Measures, eleven weeks in the post, who has never yet had to decide anything
  world: Gannock Staithe, an eel town behind a sea wall, in the autumn of 1908. Everything in it is getting lighter.
  tone: Dry, exact and humane; a comedy until the tide comes in
  situation: An unsigned postcard has complained of short weight. The resident inspector has not answered a letter since March.
  cast:
    - {name: Winnie Spurge, description: "Nine years old and kept on a string. Wants to be let off it."}
    - {name: Mrs Okell, description: "Ropemaker. Wants the town tied down before it is too late."}
    - {name: Alderman Bulmer, description: "Chairman of everything. Wants a clean certificate and a pier."}
    - {name: Sergeant Noakes, description: "The police. Wants to be told that he did right."}
    - {name: Skipper Haaksma, description: "Master of a barge that has been aground since spring. Wants to go home."}
    - {name: Inspector Pardew, description: "The resident inspector, thirty-one years without an error. Missing."}

places:
  halt: The railway halt, Gannock Staithe
  street: Smokehouse Lane
  pit: The counterweight pit, under the Sea Door

entries:
  threats:
    gale: {text: A gale is rising that can carry off anyone small}
  threads:
    weight: {text: "Where has the town's weight gone?", type: MYSTERY, urgency: MEDIUM}
    postcard: {text: "Who sent the unsigned postcard?", type: INFORMATION, urgency: LOW}
  inventory:
    stamp: {text: Inspector's steel stamp, status: carried, container: waistcoat pocket}
    weights: {text: Case of brass weights, status: carried, container: left hand}
  health:
    palms: {text: Palms skinned by a clothesline}
  characterState:
    grateful: {who: Winnie Spurge, text: Has appointed herself your deputy}

words:
  trader: [Mr Gotts, Widow Larwood, Young Thirkettle, Miss Utting, Old Howlett, Mrs Catchpole, Deaf Ransome, Mr Skoyles, Aunt Pegg]
  goods: [smoked eels, samphire, lamp oil, goose grease, cockles, tarred twine, seed potatoes, dumplings, boot nails, treacle, mustard]
  amount: [two, three, four, five, six, seven, nine, eleven]

asides:
  foreign: >
    (The offline teller cannot carry on a story that it did not begin. It can only put you on a train to its own.)
  nearest: >
    (The offline teller takes “{action}” to mean: {choice}.)
  notyet: >
    You get as far as meaning to, and find that you are not finished with this place.
  lastround: >
    Then a boy comes running from the wall. The adjournment has lapsed, the sea is back where you left it, and you go
    down the ladder to finish what you began.
