# English. `Rules` in ../rules.py says what each key is for.
abbreviations: mr mrs ms dr st vs approx incl prof mt jr sr esp
units: etc oz lb lbs min mins hr hrs ft ave inc co
unfinished: >-
  the an a my our their your its of to for with at from by than and or but that because if as is are
  was were be been has have had would could not never no very too really quite I we they
unfinished_endings: n't n’t
term_joiners: and or the of with for
phrase_joiners: and or but the
fillers: a an to of in on for with it is was 's ’s so very
clause_joiners: but although though however whereas and
pronouns: it its they he she both that which these
headings: pros cons
negations: >-
  aren't cannot can't cant couldn't didn't didnt doesn't doesnt don't dont hasn't haven't isn't
  never no not nothing wasn't weren't without won't wont wouldn't
degree_words: >-
  a absolutely an bit extremely fairly highly incredibly just kinda little most pretty quite rather
  really slightly so somewhat super the totally truly very
turning_words: >-
  aint arent barely cannot cant could couldnt didnt doesnt dont hardly if isnt lack lacks less more
  neither never no non nor not nothing only should too unless wasnt wish without wont would wouldnt
  zero
stop_words: >-
  a about actually after again all already also always am an and another any anymore anyone anything
  are as at be because been before being both but by completely definitely did do does done else
  even ever every everyone everything extremely far for from get gets getting got had has have
  having he her here highly his honestly how however i i'd i'll i'm i've if im in is it it's its
  itself ive just like literally lot lots made make makes me more most much my now of on once one
  only or other our overall please pretty quite rather really seems she simply since so some
  something still such super than that that's the their them then there these they they're thing
  things this those though to totally truly absolutely us use used using very was we we've well were
  what when which while who why will with would yet you you're your able around bit can could go
  going know let little many may might out said say see should think told up want wanted way went
  where need needed needs allow allows give gives gave letting lets keep keeps kept try tried trying
verdicts: >-
  absolute alright amazed amazing annoying appalling atrocious avoid away awesome awful back bad
  beautiful best better brilliant complaint complaints complete cool crap decent delete deleted
  deleting delighted disappointed disappointing disappointment disaster disgrace disgraceful
  disgusting dislike dreadful dumb enjoy enjoyable enjoyed enjoying excellent exceptional fabulous
  fantastic favorite favourite fine five fix frustrated frustrating fun garbage glad god good great
  happy hate hated helpful horrendous horrible impressed impressive incredible issue issues joke
  junk liked love loved lovely loves loving mess nice nightmare nonsense ok okay outstanding
  pathetic perfect pleasant pleased pointless poor problem problems recommend recommended regret
  return ridiculous rubbish sad satisfied shame shocking star stars stupid suck sucked sucks superb
  terrible terrific thank thanks top total trash ugh unacceptable unhappy uninstall uninstalled
  uninstalling unpleasant useful useless waste wonderful worse worst worthless wow
wholes: >-
  airline airlines app application apps bank banking book company course experience experiences film
  flew flight flights flown fly flying game hotel hotels item job life movie place product products
  property purchase restaurant stay stayed staying time trip visit world
stand_ins: {positive: great, neutral: standard, negative: bad}
stemmer: english
