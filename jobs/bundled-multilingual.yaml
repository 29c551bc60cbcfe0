# Rebuilds the bundled multilingual model on a CPU. docs/training.md says what it needs.
#   ray-absa run jobs/bundled-multilingual.yaml
steps:
  # A teacher of 12 layers labels raw reviews for a student of six.
  - output: out/multilingual-student
    data: &data
      - semeval16-restaurants-*
      - m-absa-hotels-de
      - m-absa-hotels-pt
      - {source: "m-absa-*-??", selects: false}
      - {source: mobasa, selects: false}
      # Only English sets have phrases that people marked.
      - {source: dmaste-electronics, selects: false}
      - {source: dmaste-fashion, selects: false}
      - {source: dmaste-beauty, selects: false}
      - {source: dmaste-home, selects: false}
      - {source: memd-*, selects: false}
      - {source: oats-hotels, selects: false}
      - {source: fabsa, domain: mixed, selects: false}
      - &written {source: data/model-labelled/apps-and-services.absa, selects: false, credit: a language model, terms: MIT}
      - {<<: *written, source: data/model-labelled/goods-and-games.absa}
      - {<<: *written, source: data/model-labelled/harder-kinds.absa}
      - {<<: *written, source: data/model-labelled/other-subjects.absa}
      - {<<: *written, source: data/model-labelled/travel-and-work.absa}
      - {<<: *written, source: data/model-labelled/real-reviews.standoff, terms: "the labels: MIT; the reviews: not stated"}
      - {<<: *written, source: data/model-labelled/languages/es.absa, language: es, selects: true}
      - {<<: *written, source: data/model-labelled/languages/fr.absa, language: fr, selects: true}
      - {<<: *written, source: data/model-labelled/languages/de.absa, language: de, selects: true}
      - {<<: *written, source: data/model-labelled/languages/pt.absa, language: pt, selects: true}
      - {<<: *written, source: data/model-labelled/languages/nl.absa, language: nl, selects: true}
      - {<<: *written, source: data/model-labelled/languages/ru.absa, language: ru, selects: true}
      - {<<: *written, source: data/model-labelled/languages/tr.absa, language: tr, selects: true}
    hold_out: &hold_out ["$RAY_ABSA_DATA/hu_liu/*/[!R]*.txt", tests/user_cases.jsonl, tests/phrases/*.absa]
    dev_share: 0.08
    lexicon: data/model-labelled/languages/lexicon.csv

    vocabulary: 56000
    teacher:
      encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      topic_space: bundled
      categories: built-in
      frozen_layers: 1
      epochs: 3
      batch_tokens: 768
      learning_rate: 1.3e-4
      hide_opinion_words: 0.05
      repeats:
        semeval16-restaurants-*: 1
        m-absa-hotels-[dp]*: 1
        m-absa-hotels-*: 0.2
        m-absa-restaurants-*: 0.3
        m-absa-*: 0.07
        mobasa: 0.15
        dmaste-*: 0.2
        memd-*: 0.2
        oats-hotels: 0.08
        fabsa: 0.05
        real-reviews.standoff: 0.3
        "??.absa": 1.2
        "*.absa": 0.2

    unlabelled:
      - &raw {path: $RAY_ABSA_DATA/reviews-by-domain/es_games.jsonl.gz, language: es, domain: game, sentences: 7000, neighbours: 1, holds_back_half: true}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/es_airlines.jsonl.gz, language: es, domain: airline, sentences: 1500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/fr_games.jsonl.gz, language: fr, domain: game, sentences: 3500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/fr_insurance.jsonl.gz, language: fr, domain: services, sentences: 5000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/fr_services.jsonl.gz, language: fr, domain: services, sentences: 1000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/de_games.jsonl.gz, language: de, domain: game, sentences: 8000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/pt_games.jsonl.gz, language: pt, domain: game, sentences: 3500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/pt_shopping.jsonl.gz, language: pt, domain: general, sentences: 3000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/pt_employers.jsonl.gz, language: pt, domain: employer, sentences: 2000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/nl_games.jsonl.gz, language: nl, domain: game, sentences: 500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/nl_bank.jsonl.gz, language: nl, domain: services, sentences: 1000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/ru_games.jsonl.gz, language: ru, domain: game, sentences: 3500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/ru_apps.jsonl.gz, language: ru, domain: app, sentences: 2500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/ru_telecom.jsonl.gz, language: ru, domain: services, sentences: 2500}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/tr_games.jsonl.gz, language: tr, domain: game, sentences: 3000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/tr_shopping.jsonl.gz, language: tr, domain: general, sentences: 6000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/en_apps.jsonl.gz, language: en, domain: app, sentences: 3000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/en_games.jsonl.gz, language: en, domain: game, sentences: 2000}
      - {<<: *raw, path: $RAY_ABSA_DATA/reviews-by-domain/en_services.jsonl.gz, language: en, domain: services, sentences: 1500}
    variations: 20000
    labelled_repeats: 1
    student:
      encoder: teacher
      layers: 6
      feed_forward: 768
      topic_space: bundled
      categories: built-in
      frozen_layers: 0
      epochs: 4
      batch_tokens: 1024
      learning_rate: 3.0e-4
      hide_opinion_words: 0.05
      repeats:
        semeval16-restaurants-*: 1.3
        m-absa-hotels-[dp]*: 1.3
        m-absa-hotels-*: 0.3
        m-absa-restaurants-*: 0.4
        m-absa-*: 0.1
        mobasa: 0.15
        dmaste-*: 0.15
        memd-*: 0.15
        oats-hotels: 0.1
        fabsa: 0.05
        real-reviews.standoff: 0.25
        "??.absa": 1.5
        "*.absa": 0.15
        model-labelled: 0.35

  # A fit on the gold labels alone, mostly those of the seven languages.
  - output: out/multilingual-polished
    data: *data
    hold_out: *hold_out
    dev_share: 0.08
    encoder: out/multilingual-student
    topic_space: bundled
    categories: built-in
    frozen_layers: 0
    epochs: 2
    starting_share: 0.2
    batch_tokens: 768
    learning_rate: 2.0e-4
    hide_opinion_words: 0.05
    repeats:
      semeval16-restaurants-ru: 1.4  # twice the size of the others
      semeval16-restaurants-*: 2.4
      m-absa-hotels-[dp]*: 2
      m-absa-hotels-*: 0.3
      m-absa-restaurants-*: 0.2
      m-absa-*: 0.03
      mobasa: 0.1
      dmaste-*: 0.04
      memd-hotel: 0.2
      memd-*: 0.04
      oats-hotels: 0.03
      fabsa: 0.02
      real-reviews.standoff: 0.1
      "??.absa": 1.3
      "*.absa": 0.05

  # A fit on more parallel text.
  - output: out/multilingual-matched
    data: *data
    hold_out: *hold_out
    dev_share: 0.08
    encoder: out/multilingual-polished
    topic_space: bundled
    categories: built-in
    frozen_layers: 0
    dropout: 0.05
    epochs: 1
    batch_tokens: 768
    learning_rate: 1.0e-4
    hide_opinion_words: 0.03
    repeats:
      semeval16-restaurants-ru: 0.6
      semeval16-restaurants-*: 1
      m-absa-hotels-[dp]*: 1
      m-absa-hotels-*: 0.3
      m-absa-restaurants-*: 0.2
      m-absa-*: 0.08
      mobasa: 0.1
      dmaste-*: 0.08
      memd-hotel: 0.2
      memd-*: 0.08
      oats-hotels: 0.05
      fabsa: 0.1
      real-reviews.standoff: 0.4
      "??.absa": 1.3
      "*.absa": 0.3

  # Adds the labelled real reviews. After the English model changes, this step matches the two again.
  - output: out/bundled-multilingual
    data:
      - semeval16-restaurants-*
      - m-absa-hotels-de
      - m-absa-hotels-pt
      - {source: "m-absa-*-??", selects: false}
      - {source: mobasa, selects: false}
      # Only English sets have phrases that people marked.
      - {source: dmaste-electronics, selects: false}
      - {source: dmaste-fashion, selects: false}
      - {source: dmaste-beauty, selects: false}
      - {source: dmaste-home, selects: false}
      - {source: memd-*, selects: false}
      - {source: oats-hotels, selects: false}
      - {source: fabsa, domain: mixed, selects: false}
      - *written
      - {<<: *written, source: data/model-labelled/goods-and-games.absa}
      - {<<: *written, source: data/model-labelled/harder-kinds.absa}
      - {<<: *written, source: data/model-labelled/other-subjects.absa}
      - {<<: *written, source: data/model-labelled/travel-and-work.absa}
      - {<<: *written, source: data/model-labelled/real-reviews.standoff, terms: "the labels: MIT; the reviews: not stated"}
      - {<<: *written, source: data/model-labelled/languages/es.absa, language: es, selects: true}
      - {<<: *written, source: data/model-labelled/languages/fr.absa, language: fr, selects: true}
      - {<<: *written, source: data/model-labelled/languages/de.absa, language: de, selects: true}
      - {<<: *written, source: data/model-labelled/languages/pt.absa, language: pt, selects: true}
      - {<<: *written, source: data/model-labelled/languages/nl.absa, language: nl, selects: true}
      - {<<: *written, source: data/model-labelled/languages/ru.absa, language: ru, selects: true}
      - {<<: *written, source: data/model-labelled/languages/tr.absa, language: tr, selects: true}
      - &real {source: data/model-labelled/languages/es.standoff, language: es, credit: a language model, terms: "the labels: MIT; the reviews: not stated"}
      - {<<: *real, source: data/model-labelled/languages/fr.standoff, language: fr}
      - {<<: *real, source: data/model-labelled/languages/de.standoff, language: de}
      - {<<: *real, source: data/model-labelled/languages/pt.standoff, language: pt}
      - {<<: *real, source: data/model-labelled/languages/nl.standoff, language: nl}
      - {<<: *real, source: data/model-labelled/languages/ru.standoff, language: ru}
      - {<<: *real, source: data/model-labelled/languages/tr.standoff, language: tr}
    hold_out: *hold_out
    dev_share: 0.08
    encoder: out/multilingual-matched
    topic_space: bundled
    categories: built-in
    frozen_layers: 0
    dropout: 0.05
    epochs: 2
    starting_share: 0.2
    batch_tokens: 768
    learning_rate: 1.5e-4
    hide_opinion_words: 0.04
    repeats:
      semeval16-restaurants-ru: 0.6
      semeval16-restaurants-*: 1
      m-absa-hotels-[dp]*: 1
      m-absa-hotels-*: 0.15
      m-absa-restaurants-*: 0.1
      m-absa-*: 0.03
      mobasa: 0.08
      memd-hotel: 0.1
      fabsa: 0.05
      real-reviews.standoff: 0.1
      "??.standoff": 1
      "??.absa": 0.5
      "*.absa": 0.08
      "*": 0.03
