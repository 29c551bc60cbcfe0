# Dutch. `Rules` in ../rules.py says what each key is for.
letters: éèëïöü
abbreviations: dhr mevr mw dr mr nr st bijv bv ca incl excl evt ivm mbt ipv vs max zgn
units: enz etc min km kg
unfinished: >-
  de het een mijn onze ons hun van voor met bij naar door uit dan en of maar dat omdat als is zijn
  was waren heeft hebben had niet nooit geen zeer erg heel te echt ik we wij ze
term_joiners: en of de het van met voor
phrase_joiners: en of maar de het
fillers: een te van in op voor met is was zo zeer erg heel
clause_joiners: maar hoewel echter terwijl en
pronouns: hij ze zij die dat deze dit beide
headings: pluspunten minpunten voordelen nadelen pros cons
negations: geen nergens niemand niet niets niks nooit zonder
degree_words: best echt een enorm erg gewoon heel hele ontzettend super vrij zeer zo
turning_words: alleen als amper meer minder nauwelijks te weinig zou
negates_after: true
stop_words: >-
  aan af al alle alleen allemaal alles als altijd andere ben best bij daar dan dat de deze die dit
  doe doen doet door dus echt echter een één eens eigenlijk elke en er erg even gaan gaat geweest
  gewoon had hadden haar heb hebben hebt heeft heel hele helemaal hem het hier hij hoe hun iets ik
  in is je jullie kan komen komt kon krijg kun kunnen kunt maakt maar maken me mee meer men met mij
  mijn moet moeten na naar nog nu of om omdat ons onze ook op over steeds te terwijl toch toen tot u
  uit vaak van veel vind voor vooral waar want waren was wat we weer wel werd wie wij wil worden
  wordt zal ze zeer zelf zelfs zich zij zijn zo zoals zou
verdicts: >-
  aanrader afrader bagger bedankt belachelijk beste beter blij dramatisch fantastisch fijn fijne
  geweldig geweldige goed goede goeie heerlijk jammer lekker leuk leuke matig mooi mooie ontevreden
  oplichters perfect perfecte prachtig prettig prima probleem problemen rommel saai schandalig
  slecht slechte slechtste sterren super teleurgesteld teleurstellend tevreden top troep uitstekend
  uitstekende verschrikkelijk vreselijk waardeloos waardeloze
wholes: >-
  aankoop app bank bedrijf boek ervaring film hotel product producten reis restaurant spel verblijf
  vlucht winkel
stand_ins: {positive: geweldig, neutral: standaard, negative: slecht}
stemmer: dutch
