# Turkish. `Rules` in ../rules.py says what each key is for.
letters: âçğıİîöşüû
abbreviations: dr sn prof av örn bkz mah cad sok
units: vb vs dk tl km kg gr
ordinals: true
unfinished: ve veya ya ama fakat ancak çünkü ile bir bu şu çok en daha hiç pek
term_joiners: ve veya ile için de da
phrase_joiners: ve veya ama fakat ancak
fillers: bir bu de da ile için çok
clause_joiners: ama fakat ancak lakin ve
pronouns: o onlar bunlar bunu onu ikisi
headings: artılar artıları eksiler eksileri avantajlar dezavantajlar
negations: asla değil degil değildi hiç hic hiçbir yok yoktu
degree_words: aşırı baya bayağı bir cidden çok cok en epey gayet gerçekten oldukça süper
turning_words: az daha eğer fazla keşke olsa sadece
negates_after: true
stop_words: >-
  ama ancak artık aslında aynı az bana baya bayağı bazen bazı belki ben bence beni benim bi bile bir
  biraz biri birlikte biz bize böyle bu buna bunu bunun burada bütün cok çok çünkü da daha de defa
  diğer diye eğer en ediyor ediyorum eden etmek fakat falan fazla gayet gerçekten gibi göre hala hem
  hemen hep hepsi her herkes icin için iki ile ilk ise işte kadar kendi kesinlikle kez ki mi mı mu
  mü nasıl ne neden o olan olarak oldu olduğu oldukça olması olsa olsun olur oluyor ona onu onun
  önce öyle pek rağmen sadece sen siz size son sonra şekilde şey şimdi şu tam tek tüm var vardı ve
  veya ya yani yine zaman zaten
verdicts: >-
  almayın bayıldım başarılı berbat beğendim beğenmedim boş ederim efsane etmem etmiyorum fena güzel
  güzeldi harika harikaydı hoş idare iyi iyiydi iğrenç kötü kötüydü memnun memnunum muhteşem
  mükemmel müthiş pişman pişmanlık rezalet rezil saçma sorun sorunsuz süper tavsiye teşekkür
  teşekkürler vasat yazık yıldız çöp şahane
wholes: >-
  alışveriş banka deneyim film firma kitap mekan otel oyun oyunu restoran uygulama uygulamayı ürün
  ürünü şirket
stand_ins: {positive: harika, neutral: normal, negative: kötü}
stemmer: turkish
noun_endings: lar ler i u s
noun_changes: {g: k}
