# German. `Rules` in ../rules.py says what each key is for.
letters: äöüß
abbreviations: dr hr fr nr st str bzw ca evtl ggf inkl exkl zzgl bzgl bspw vs sog vgl mind max eig zb
units: usw etc min std sek km kg mio
ordinals: true
unfinished: >-
  der die das den dem des ein eine einen einem einer mein meine unser unsere von vom zum zur im am
  für mit bei aus und oder aber dass weil wenn als ist sind war waren hat haben hatte nicht nie kein
  keine sehr zu wirklich ziemlich ich wir
term_joiners: und oder der die das den dem des von vom mit für im
phrase_joiners: und oder aber der die das
fillers: ein eine einen zu von in im auf für mit es ist war so sehr
clause_joiners: aber obwohl jedoch allerdings sondern doch und
pronouns: es er sie beide diese dieser dieses dies
headings: pro pros contra kontra cons vorteile nachteile positiv negativ
negations: kein keine keinem keinen keiner keinerlei nicht nichts nie niemals ohne
degree_words: >-
  absolut echt ein eine einfach etwas extrem ganz mega recht richtig sehr so super total wirklich
  ziemlich
turning_words: falls fehlt hätte kaum könnte mehr nur sollte wäre wenig weniger wenn zu
negates_after: true
stop_words: >-
  ab aber absolut alle allem allen aller allerdings alles als also am an andere anderen auch auf aus
  bei beim bereits bin bis bisschen da dabei dafür damit dann das dass dazu dem den denn der des die
  dies diese diesem diesen dieser dieses doch dort du durch echt eher eigentlich ein eine einem
  einen einer eines einfach einige er erst es etwas euch extrem fast finde für ganz gar geht gibt
  hab habe haben halt hat hatte hatten hier ich ihr ihre im immer in ins ist ja jede jeden jeder
  jedoch jetzt kann kommt können könnte leider machen macht mal man mehr mein meine meinem meinen
  meiner mich mir mit muss nach noch nun nur ob obwohl oder oft schon sehr sein seine seit selbst
  sich sie sind so sogar soll sollte sondern sonst total trotzdem über um und uns unser unsere viel
  viele vom von vor war wäre waren was weil wenig wenn wer werden wie wieder will wir wird wirklich
  wo wurde würde wurden ziemlich zu zum zur zwar
verdicts: >-
  abzocke ausgezeichnet begeistert besser beste bestens cool danke dreck einwandfrei empfehlen
  empfehlenswert empfehlung enttäuschend enttäuscht enttäuschung fantastisch frechheit furchtbar
  geil genial gerne grauenhaft großartig gut gute guten guter gutes hervorragend katastrophal
  katastrophe klasse langweilig mangelhaft mies miserabel mist müll nett nutzlos perfekt prima
  problem probleme schade scheiße schlecht schlechte schlechter schlechtes schlimm schrecklich
  schrott schön schöne schönes spaß spitze sterne super toll tolle toller tolles top unbrauchbar
  unmöglich unzufrieden wunderbar zufrieden ärgerlich
wholes: >-
  app artikel aufenthalt bank buch erfahrung film firma flug hotel kauf produkt reise restaurant
  spiel spiele unternehmen ware
stand_ins: {positive: super, neutral: normal, negative: schlecht}
stemmer: german
noun_endings: e n s
