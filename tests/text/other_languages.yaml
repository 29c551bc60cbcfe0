# Reviews in languages that no bundled model reads. A language model wrote them, and no setting of
# the detector was chosen on them. Each line has one language, and "|" parts its reviews.
it: Pessimo servizio | Ottimo prodotto | Non funziona | Lo sconsiglio vivamente | Camera sporca e rumorosa | Tutto perfetto, grazie | Soldi buttati | Spedizione velocissima | Il pacco è arrivato rotto e nessuno risponde | La colazione era buona ma la camera piccola | Dopo l'ultimo aggiornamento non riesco più ad accedere al mio conto | Personale gentile, posizione comoda, torneremo sicuramente l'anno prossimo
pl: Fatalna obsługa | Polecam | Nie działa | Bardzo dobry produkt | Szkoda pieniędzy | Szybka wysyłka | Pokój brudny i głośny | Wszystko w porządku | Bateria trzyma tylko kilka godzin | Jedzenie smaczne, ale czekaliśmy ponad godzinę | Po ostatniej aktualizacji nie mogę się zalogować do aplikacji | Paczka przyszla uszkodzona i nikt nie odpowiada na maile
sv: Usel kundtjänst | Mycket bra | Fungerar inte | Snabb leverans | Rekommenderas varmt | Rummet var smutsigt | Helt värdelös app | Trevlig personal | Batteriet håller bara några timmar | Maten var god men vi fick vänta länge | Efter senaste uppdateringen kan jag inte logga in | Paketet kom trasigt och ingen svarar i telefon
id: Pelayanan buruk | Sangat bagus | Tidak bisa login | Pengiriman cepat | Barang sesuai pesanan | Kamarnya kotor sekali | Mantap | Aplikasi sering error | Baterainya cepat habis padahal baru beli | Makanannya enak tapi harganya terlalu mahal | Setelah update saya tidak bisa masuk ke akun saya | Paket datang dalam keadaan rusak dan penjual tidak membalas
uk: Жахливе обслуговування | Дуже добре | Не працює | Швидка доставка | Все чудово, дякую | Брудний номер | Гроші на вітер | Гарна якість | Батарея тримає лише кілька годин | Їжа смачна, але чекали дуже довго | Після оновлення не можу увійти в застосунок | Посилка прийшла пошкоджена, ніхто не відповідає
zh: 服务很差 | 很好 | 不好用 | 物流很快 | 房间很脏 | 浪费钱 | 质量不错，推荐购买 | 电池太差了 | 更新以后app一直闪退 | 菜很好吃，但是等了一个小时 | 这个iPhone壳子质量很差，用了两天就坏了 | 包裹到的时候已经坏了，客服也不回复
ja: 最悪です | とても良い | 使えない | 配送が早い | 部屋が汚い | おすすめです | アップデート後にログインできません | 料理は美味しかったですが、店員の態度が悪かったです
ko: 최악이에요 | 좋아요 | 배송이 빨라요 | 방이 더러워요 | 돈 아까워요 | 강력 추천합니다 | 업데이트 후에 로그인이 안 됩니다 | 음식은 맛있는데 너무 오래 기다렸어요
ar: خدمة سيئة | ممتاز | لا يعمل | توصيل سريع | الغرفة غير نظيفة | أنصح به | بعد التحديث لا أستطيع تسجيل الدخول | الطعام لذيذ ولكن الأسعار مرتفعة جدا
hi: बहुत खराब | अच्छा है | पैसे की बर्बादी | डिलीवरी बहुत धीमी थी | खाना अच्छा था लेकिन सेवा बहुत खराब थी
el: Απαράδεκτη εξυπηρέτηση | Πολύ καλό | Δεν δουλεύει | Το δωμάτιο ήταν βρώμικο και είχε πολύ θόρυβο
bg: Ужасно обслужване | Много добър продукт | Бърза доставка | Стаята беше мръсна и много шумна | След последното обновяване не мога да вляза в профила си
cs: Hrozná obsluha | Doporučuji | Nefunguje to | Rychlé dodání | Pokoj byl špinavý a hlučný | Po poslední aktualizaci se nemohu přihlásit
ro: Servicii groaznice | Foarte bun | Nu funcționează | Livrare rapidă | Camera a fost murdară și zgomotoasă | Dupa ultima actualizare nu ma mai pot conecta la cont
hu: Borzalmas kiszolgálás | Nagyon jó | Nem működik | Gyors szállítás | A szoba koszos és zajos volt | A frissítés óta nem tudok bejelentkezni
fi: Surkea palvelu | Erittäin hyvä | Ei toimi | Nopea toimitus | Huone oli likainen ja meluisa | Päivityksen jälkeen en pääse kirjautumaan sisään
da: Elendig kundeservice | Rigtig godt | Virker ikke | Hurtig levering | Værelset var beskidt og larmende | Efter den seneste opdatering kan jeg ikke logge ind
"no": Elendig kundebehandling | Veldig bra | Fungerer ikke | Rask levering | Rommet var skittent og bråkete | Etter siste oppdatering får jeg ikke logget inn
vi: Dịch vụ quá tệ | Rất tốt | Không dùng được | Giao hàng nhanh | Phòng bẩn và rất ồn ào | Sau khi cập nhật tôi không thể đăng nhập
tl: Ang pangit ng serbisyo | Sobrang ganda | Hindi gumagana | Mabilis dumating | Masarap ang pagkain pero ang tagal ng order | Hindi ako makapag login pagkatapos ng update
ca: Servei molt dolent | Molt bé | No ho recomano gens | El menjar era bo però vam esperar molta estona
hr: Užasna usluga | Jako dobro | Ne radi | Soba je bila prljava i jako bučna
