# English words that say nothing of what a review is about.

# They hold a sentence together. A theme's name may have them, but gains nothing by them.
function: >-
  a about actually after again all already also always am an and another any anymore anyone anything
  are as at be because been before being both but by completely definitely did do does done else
  even ever every everyone everything extremely far for from get gets getting got had has have
  having he her here highly his honestly how however i i'd i'll i'm i've if im in is it it's its
  itself ive just like literally lot lots made make makes me more most much my now of on once one
  only or other our overall please pretty quite rather really seems she simply since so some
  something still such super than that that's the their them then there these they they're thing
  things this those though to totally truly absolutely us use used using very was we we've well were
  what when which while who why will with would yet you you're your able around bit can could go going know let little many may might
  out said say see should think told up want wanted way went where need needed needs allow allows give gives gave
  letting lets keep keeps kept try tried trying

# Praise and abuse, and advice to come or to stay away.
verdict: >-
  alright amazed amazing annoying appalling atrocious avoid awesome awful back bad beautiful best
  better brilliant complaint complaints complete cool crap decent delete deleted deleting delighted
  disappointed disappointing disappointment disaster disgrace disgraceful disgusting dislike dreadful
  dumb enjoy enjoyable enjoyed enjoying excellent exceptional fabulous fantastic favorite favourite
  fine five frustrated frustrating fun garbage glad god good great happy hate hated helpful horrible
  horrendous impressed impressive incredible joke junk liked love loved lovely loves loving mess
  nice nightmare ok okay outstanding pathetic perfect pleasant pleased poor recommend recommended
  regret return ridiculous rubbish sad satisfied shame shocking star stars stupid suck sucked sucks
  superb terrible terrific thank thanks top total trash ugh unacceptable unhappy uninstall
  uninstalled uninstalling unpleasant useful useless waste wonderful worse worst worthless wow
  absolute away fix issue issues nonsense pointless problem problems

negation: >-
  aren't cannot can't cant couldn't didn't didnt doesn't doesnt don't dont hasn't haven't isn't never
  no not nothing wasn't weren't without won't wont wouldn't

# Words for the whole of what is reviewed.
whole: >-
  airline airlines app application apps bank banking book company course experience experiences film
  flew flight flights flown fly flying game hotel hotels item job life movie place product products
  property purchase restaurant stay stayed staying time trip visit world
