# The languages that the detector can name, by the labels of fastText's model.
# Reviews are seldom written in the others, so those need more evidence.
common: {
  ar: Arabic, bg: Bulgarian, bn: Bengali, ca: Catalan, cs: Czech, da: Danish, de: German, el: Greek,
  en: English, es: Spanish, et: Estonian, fa: Persian, fi: Finnish, fr: French, he: Hebrew, hi: Hindi,
  hr: Croatian, hu: Hungarian, id: Indonesian, it: Italian, ja: Japanese, ko: Korean, lt: Lithuanian,
  lv: Latvian, ms: Malay, nl: Dutch, "no": Norwegian, pl: Polish, pt: Portuguese, ro: Romanian,
  ru: Russian, sk: Slovak, sl: Slovenian, sr: Serbian, sv: Swedish, th: Thai, tl: Tagalog, tr: Turkish,
  uk: Ukrainian, vi: Vietnamese, zh: Chinese
}
rare: {
  af: Afrikaans, am: Amharic, as: Assamese, az: Azerbaijani, ba: Bashkir, be: Belarusian, bo: Tibetan,
  br: Breton, bs: Bosnian, ceb: Cebuano, ckb: Central Kurdish, cy: Welsh, dv: Dhivehi, eo: Esperanto,
  eu: Basque, fy: Frisian, ga: Irish, gd: Scottish Gaelic, gl: Galician, gu: Gujarati, ht: Haitian Creole,
  hy: Armenian, is: Icelandic, jv: Javanese, ka: Georgian, kk: Kazakh, km: Khmer, kn: Kannada,
  ku: Kurdish, ky: Kyrgyz, la: Latin, lb: Luxembourgish, lo: Lao, mg: Malagasy, mk: Macedonian,
  ml: Malayalam, mn: Mongolian, mr: Marathi, mt: Maltese, my: Burmese, ne: Nepali, nn: Nynorsk, or: Odia,
  pa: Punjabi, ps: Pashto, sd: Sindhi, si: Sinhala, so: Somali, sq: Albanian, su: Sundanese, sw: Swahili,
  ta: Tamil, te: Telugu, tg: Tajik, tk: Turkmen, tt: Tatar, ug: Uyghur, ur: Urdu, uz: Uzbek, yi: Yiddish,
  yo: Yoruba
}
