# Spanish. `Rules` in ../rules.py says what each key is for.
letters: áéíñóúü
abbreviations: sr sra srta sres dr dra ud uds vd ej aprox avda av núm pág vs sto sta tel
units: etc min mins hr hrs hs km kg gr seg
unfinished: >-
  el la los las un una unos unas mi mis su sus nuestro nuestra de del al a en para por con sin y e o
  pero que porque si como es son era eran fue está están estaba ha han he había no nunca muy
  demasiado tan se me te nos le lo
term_joiners: y e o el la los las de del al con para en
phrase_joiners: y e o pero el la los las ¡ ¿
fillers: un una a al de del en para por con es era fue está se lo que tan muy
clause_joiners: pero aunque sino y
pronouns: él ella ellos ellas eso esto es era está son ambos lo
headings: pros contras ventajas desventajas
negations: "no ni nunca jamás nada nadie ningún ninguna ninguno sin tampoco"
degree_words: >-
  absolutamente algo bastante demasiado increíblemente muy realmente súper super tan totalmente un
  una
turning_words: apenas debería falta más menos ojalá poco sería si solo sólo
stop_words: >-
  a además ahora al algo algún alguna algunas algunos allí ante antes aquí así aun aún aunque
  bastante cada casi como cómo con cosa cosas creo cual cuando da dan dar de decir del demasiado
  desde después dice dicen donde dos durante e el él ella ellas ellos en entonces entre era eran
  eres es esa esas ese eso esos esta está estaba estaban estado estamos están estar estas este esto
  estos estoy fue fueron ha haber había hace hacen hacer han has hasta hay he hecho hemos incluso ir
  la las le les lo los luego mas más me menos mi mí mientras mis misma mismo mucha muchas mucho
  muchos muy nos nosotros nuestra nuestro o os otra otras otro otros para parece pero poco poder por
  porque puede pueden puedes puedo pues q que qué quien realmente se sea ser si sí sido siempre
  simplemente sino sobre solo sólo son soy su sus súper super también tan tanto te tener tengo tenía
  tiene tienen tienes toda todas todavía todo todos totalmente tu tus u un una unas uno unos usted
  va vas veces ver verdad vez y ya yo
verdicts: >-
  aburrido asco basura bien bonita bonito buen buena buenas bueno buenos buenísima buenísimo chévere
  contenta contento decepcionado decepcionante decepción deficiente desagradable desastre divertido
  encanta encantada encantado encantó espantoso espectacular estafa estrellas estupenda estupendo
  excelente excelentes fantástica fantástico fatal fea feo genial gracias gran gusta gustó horrible
  horrorosa horroroso impresionante increíble inútil lamentable mal mala malas malo malos malísima
  malísimo maravilla maravillosa maravilloso mejor mejores mierda nefasto peor perfecta perfecto
  porquería precioso problema problemas pésima pésimo recomendable recomendado recomiendo regular
  satisfecha satisfecho terrible vergüenza
wholes: >-
  aerolínea aplicación app banco compañía compra empresa experiencia hotel juego juegos libro lugar
  película producto productos restaurante sitio viaje vuelo
stand_ins: {positive: excelente, neutral: estándar, negative: horrible}
stemmer: spanish
noun_endings: s e
noun_changes: {z: c}
