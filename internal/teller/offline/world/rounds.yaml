act: The Adjournment
beat: The inspector does the daily rounds

crossroads:
  rounds: {ways: [weigh_stall, weigh_shop, weigh_cart], show: 3}

storylets:
  stumped:
    text: You consider it. “{action}.” But the offline teller is not a model and cannot improvise, so take one of its choices.
    summary: You hesitate.
  adjournment:
    text: You stamp the tide table ADJOURNED, and it is so.
    summary: The tide is adjourned.
    next: [rounds]
  weigh_stall: &round
    choice: Test a stall
    text: You write certificate {page}. {trader} is {amount} ounces short in {goods}.
    summary: Certificate {page} finds {trader} {amount} ounces short in {goods}.
    canon:
      world: ["Certificate {page} finds {trader} {amount} ounces short in {goods}"]
    next: [rounds]
  weigh_shop: {<<: *round, choice: Test a shop}
  weigh_cart: {<<: *round, choice: Test a cart}
