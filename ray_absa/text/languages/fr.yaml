# French. `Rules` in ../rules.py says what each key is for.
letters: àâæçéèêëîïôœùûüÿ
abbreviations: mr mme mmes mlle mm dr st ste cf ex env av bd vs tél réf
units: etc min mn km kg hr
unfinished: >-
  le la les un une des du de mon ma mes notre nos leur leurs son sa ses ce cette ces au aux à en
  dans sur pour par avec sans et ou mais que qui car si est sont était étaient a ont ai avait ne pas
  jamais très trop vraiment assez je nous ils elles on
term_joiners: et ou le la les de du des au aux à avec pour l' d'
phrase_joiners: et ou mais le la les
fillers: un une à de du des en dans sur pour avec il est était c ce l d ' ’ si très
clause_joiners: mais cependant pourtant toutefois tandis et
pronouns: il elle ils elles c ce ça cela celui celle
headings: avantages inconvénients points
negations: aucun aucune jamais n ne ni non pas rien sans
degree_words: >-
  absolument assez bien complètement extrêmement hyper plutôt super tellement totalement très tres
  un une vraiment
turning_words: aurait devrait guère manque moins peu plus serait seulement si trop
negates_after: true
stop_words: >-
  a à ai ainsi alors après as assez au aussi autant autre autres aux avaient avais avait avant avec
  avez avoir avons beaucoup bien c ça ca car ce cela celle celui cependant ces cet cette ceux chaque
  chez chose choses comme comment d dans de déjà depuis des deux dire dit donc dont du elle elles en
  encore enfin entre es est et étaient étais était été être eu faire fais fait faut fois font il ils
  j je juste l la là le les leur leurs lors lorsque lui m ma maintenant mais me même mes moi moins
  mon nos notre nous on ont ou où par parce pendant peu peut peux plus plutôt pour pourquoi pourtant
  pouvoir puis qu quand que quel quelle quelque quelques qui quoi s sa se sera ses si soit sommes
  son sont sous souvent suis sur surtout t ta tant te tellement tes ton totalement toujours tous
  tout toute toutes très tres trop tu un une va vers voir vos votre vous vraiment y
verdicts: >-
  adore affreux agréable aime arnaque beau belle bof bon bonne bons bravo catastrophe catastrophique
  chouette content contente correct déception décevant décevante déconseille déplorable désagréable
  déçu déçue excellent excellente exceptionnel fuir fuyez génial géniale honte honteux horreur
  horrible impeccable inadmissible incroyable inutile lamentable magnifique mal mauvais mauvaise
  meilleur meilleure merci merde mieux minable moyen médiocre nickel nul nulle parfait parfaite pire
  pourri problème problèmes ravi ravie recommande satisfaisant satisfait satisfaite super superbe
  sympa top étoiles éviter
wholes: >-
  achat appli application article assurance banque compagnie entreprise expérience film hôtel jeu
  jeux livre produit produits restaurant société séjour vol voyage
stand_ins: {positive: excellent, neutral: standard, negative: horrible}
stemmer: french
noun_endings: s
noun_changes: {eux: eu, oux: ou, aux: au, al: au}
