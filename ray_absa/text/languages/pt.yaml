# Portuguese. `Rules` in ../rules.py says what each key is for.
letters: àáâãçéêíóôõú
abbreviations: sr sra srta dr dra prof av ex aprox obs pág vs tel sto sta
units: etc min mins hr hrs hs km kg seg ltda
unfinished: >-
  o a os as um uma meu minha seu sua nosso nossa de do da dos das em no na ao para pra por com sem e
  ou mas que porque se como é são era foi está estava tem tinha não nunca muito tão eu
term_joiners: e ou o os as de do da dos das com para em no na
phrase_joiners: e ou mas o a os as
fillers: um uma de do da em no na para por com é era foi está se que tão muito
clause_joiners: mas porém embora contudo entretanto e
pronouns: ele ela eles elas isso isto é era ambos
headings: prós pros contras vantagens desvantagens pontos
negations: jamais nada não nao nem nenhum nenhuma ninguém nunca sem
degree_words: >-
  absolutamente bastante bem extremamente meio muito realmente super tão totalmente um uma
turning_words: apenas deveria falta mais menos pouco se seria só
stop_words: >-
  a à acho agora ainda além algo algum alguma algumas alguns antes ao aos apenas após aqui as às
  assim até bastante bem cada coisa coisas com como da dá das de dela dele demais depois desde desse
  deste do dois dos e é ela elas ele eles em então entre era eram essa essas esse esses esta está
  estão estar estava este estou eu faz fazer fica ficou foi for foram há isso isto já lá lhe mais
  mas me menos mesma mesmo meu meus mim minha minhas muita muitas muito muitos na nas nem no nos nós
  nossa nosso num numa o onde os ou outra outras outro outros para parece pela pelo pelos pode pois
  por porém porque pouco pra pro q qual quando quase que quem realmente são se seja sempre sendo ser
  será seu seus sim simplesmente só sobre sou sua suas super também tanto tão te tem têm tenho ter
  tinha tive toda todas todo todos totalmente tudo um uma umas uns vai vc ver vez vezes você vocês
  vou
verdicts: >-
  adorei adoro agradável amei amo bacana bem boa boas bom bons bosta chato decepcionado
  decepcionante decepção desagradável divertido droga estrelas excelente excelentes fantástico feliz
  fraca fraco gostei gosto horroroso horrível incrível inútil lamentável legal linda lindo lixo mal
  maravilhosa maravilhoso mau melhor melhores merda obrigada obrigado odiei parabéns perfeita
  perfeito pior porcaria problema problemas péssima péssimo recomendo ruim ruins satisfeita
  satisfeito sensacional terrível top vergonha ótima ótimas ótimo ótimos
wholes: >-
  aplicativo app banco compra empresa experiência filme hotel jogo jogos livro loja lugar produto
  produtos restaurante viagem voo
stand_ins: {positive: excelente, neutral: normal, negative: ruim}
stemmer: portuguese
noun_endings: s e
noun_changes: {oes: ao, aes: ao, ais: al, eis: el, ois: ol, ns: m}
