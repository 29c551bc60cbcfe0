# What themes need of each language, beyond the lists in text/languages/.
#
# vague: words that do not say which thing is wrong or right. A theme with no others is set apart.
# phrasal_verbs, particles: the two halves of "log in". A name does not stop between them.
# openings: words that no name starts with, beside the fillers and the joiners of terms.
# actions: listed as verdicts, but they say what was done or is wanted, and so do not fit any fault.
# advice: as in "never again". A theme with many of these is vague, whatever its name.
# problems_with: names a theme of many different complaints about one thing.
# linking: words that start or join clauses, or count things. A good name has none.
# synonyms: names of one thing that share no word, and whose vectors whitening moves apart.
en:
  vague: >-
    asap broken bug buggy buy care device error fail feature function functionality glitch glitchy help
    improve improvement latest last money new old option properly provider quality recent scam
    service site solve stop take too unusable update version website work worth
  phrasal_verbs: back check cut drop kick lock log opt pick pop rip set show shut sign top turn
  particles: in into off on out up
  openings: am are be bit even i it's its just little more most now really still their they this were
  actions: avoid away back better delete deleted deleting fix return top uninstalled waste
  advice: again avoid recommend recommended
  problems_with: "{} problems"
  linking: because but five four one please six ten that three two when which
  synonyms:
    - [customer service, customer support, customer care, support]
    - [interface, user interface, ui, ux, layout]
    - [internet, internet access, wifi]
es:
  vague: >-
    actualización arreglar bug calidad dinero error fallo funciona funcionar nuevo opción pena
    servicio sirve última vale versión viajar volar volver volveré
  advice: evita evitar eviten recomendable recomiendo
  openings: bastante
  problems_with: "Problemas con {}"
  linking: cuando pero porque
fr:
  vague: >-
    argent bug buggé erreur fonctionne injouable jour marche mise nouveau nouvelle option qualité
    service site version
  advice: déconseille éviter évitez fuir fuyez recommande
  openings: assez vraiment
  problems_with: "Problèmes de {}"
  linking: car mais quand
de:
  vague: >-
    bug fehler funktioniert geld läuft neu option qualität service unspielbar update verbuggt version
  advice: empfehlen empfehlung finger kaufempfehlung
  openings: auch etwas noch
  problems_with: "Probleme mit {}"
  linking: aber dass weil wenn
pt:
  vague: >-
    atualização bug bugado dinheiro erro funciona novo opção pena qualidade serviço última vale versão
  advice: evitem recomendo
  problems_with: "Problemas com {}"
  linking: mas porque quando
nl:
  vague: bug fout geld kwaliteit nieuwe optie service update versie werken werkt werkte
  advice: aanrader afrader raad weg wegblijven
  openings: auch etwas noch
  openings: nog wat wel
  problems_with: "Problemen met {}"
  linking: maar omdat want
ru:
  vague: >-
    баг багов версия глючит деньги денег исправьте качество новый обновление ошибка ошибок работает
    сервис
  advice: рекомендую советую
  problems_with: "Проблемы: {}"
  linking: когда но что
tr:
  vague: bug çalışmıyor güncelleme hata hizmet kalite kaliteli kalitesiz para sürüm yeni
  advice: almayın öneririm önermiyorum tavsiye
  problems_with: "{} sorunları"
  linking: ama çünkü fakat
