# Rebuilds the bundled model on a CPU, into out/bundled. docs/training.md says what it needs.
#   ray-absa run jobs/bundled.yaml
steps:
  # Gives the released model its new heads.
  - output: out/first-fit
    data: &data
      - semeval14-restaurants
      - semeval14-laptops
      # These add phrases to SemEval14's sentences.
      - {source: aste-14res, selects: false}
      - {source: aste-14lap, selects: false}
      - dmaste-electronics
      - dmaste-fashion
      - dmaste-beauty
      - dmaste-home
      - memd-restaurant
      - memd-laptop
      - memd-hotel
      - memd-clothing
      - {source: oats-hotels, selects: false}
      - {source: oats-courses, selects: false}
      - {source: opener-hotels, selects: false}
      - {source: fabsa, selects: false}
      # These mark spans or categories by other rules, so they teach less than they label.
      - {source: mams-terms, finds_terms: false}
      - source: mams-categories
        finds_categories: false
        rename: {staff: service}
        categories: [food, service, ambience, price]
        selects: false
      - {source: shoes-acosi, finds_terms: false, finds_phrases: false, selects: false}
      - {source: phone-asqp, finds_terms: false, finds_phrases: false, selects: false}
      # Groceries are a test of an unseen domain, so no term or phrase is learnt from them.
      - {source: oats-groceries, finds_terms: false, finds_phrases: false, selects: false}
      - &written {source: data/model-labelled/apps-and-services.absa, selects: false, credit: a language model, terms: MIT}
      - {<<: *written, source: data/model-labelled/goods-and-games.absa}
      - {<<: *written, source: data/model-labelled/harder-kinds.absa}
      - {<<: *written, source: data/model-labelled/long-apps-and-services.absa}
      - {<<: *written, source: data/model-labelled/long-travel-and-work.absa}
      - {<<: *written, source: data/model-labelled/other-subjects.absa}
      - {<<: *written, source: data/model-labelled/travel-and-work.absa}
      - source: data/model-labelled/real-reviews.standoff
        credit: a language model
        terms: "the labels: MIT; the reviews: not stated"
    hold_out: &hold_out ["$RAY_ABSA_DATA/hu_liu/*/[!R]*.txt", tests/user_cases.jsonl]
    dev_share: 0.08
    encoder: out/released
    topic_encoder: sentence-transformers/all-MiniLM-L6-v2
    categories: built-in
    frozen_layers: 0
    epochs: 3
    batch_tokens: 1024
    learning_rate: 2.5e-4
    hide_opinion_words: 0.04
    repeats:
      oats-hotels: 0.2
      oats-courses: 0.1
      oats-groceries: 0.1
      opener-hotels: 0.25
      phone-asqp: 0.1
      shoes-acosi: 0.3
      fabsa: 0.5
      mams-terms: 0.5
      mams-categories: 0.15
      real-reviews.standoff: 0
      apps-and-services.absa: 1.3
      goods-and-games.absa: 1.3
      harder-kinds.absa: 1.3
      long-apps-and-services.absa: 1.3
      long-travel-and-work.absa: 1.3
      other-subjects.absa: 1.3
      travel-and-work.absa: 1.3

  # Adds the real reviews, and the released model's verdicts on its own domains.
  - output: out/second-fit
    data: *data
    hold_out: *hold_out
    dev_share: 0.08
    # Release 0.1.0 holds what three large teachers knew of polarity in these two domains.
    teacher: out/released
    unlabelled:
      - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 9000, finds_terms: false, terms: "not stated; Yelp has its own dataset terms"}
      - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 6000, finds_terms: false}
      - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 3000, finds_terms: false}
    labelled_repeats: 1

    student:
      encoder: out/first-fit
      topic_encoder: sentence-transformers/all-MiniLM-L6-v2
      categories: built-in
      unseen_categories: [sentihood, steam-aspects]
      frozen_layers: 0
      epochs: 4
      starting_share: 0.3
      batch_tokens: 1024
      learning_rate: 2.5e-4
      hide_opinion_words: 0.1
      repeats:
        semeval14-restaurants: 1.5
        semeval14-laptops: 1.5
        oats-hotels: 0.15
        oats-courses: 0.06
        oats-groceries: 0.06
        opener-hotels: 0.15
        phone-asqp: 0.06
        shoes-acosi: 0.2
        fabsa: 0.6
        mams-terms: 0.55
        mams-categories: 0.1
        harder-kinds.absa: 2
        apps-and-services.absa: 1.3
        goods-and-games.absa: 1.3
        travel-and-work.absa: 1.3
        model-labelled: 0.25

  # Adds more requests and rivals, and takes FABSA out of the domain head's data.
  - output: out/third-fit
    data: &all-data
      - semeval14-restaurants
      - semeval14-laptops
      # These add phrases to SemEval14's sentences.
      - {source: aste-14res, selects: false}
      - {source: aste-14lap, selects: false}
      - dmaste-electronics
      - dmaste-fashion
      - dmaste-beauty
      - dmaste-home
      - memd-restaurant
      - memd-laptop
      - memd-hotel
      - memd-clothing
      - {source: oats-hotels, selects: false}
      - {source: oats-courses, selects: false}
      - {source: opener-hotels, selects: false}
      # Its reviews are of both apps and services, so it must not teach either domain.
      - {source: fabsa, domain: mixed, selects: false}
      # These mark spans or categories by other rules, so they teach less than they label.
      - {source: mams-terms, finds_terms: false}
      - source: mams-categories
        finds_categories: false
        rename: {staff: service}
        categories: [food, service, ambience, price]
        selects: false
      - {source: shoes-acosi, finds_terms: false, finds_phrases: false, selects: false}
      - {source: phone-asqp, finds_terms: false, finds_phrases: false, selects: false}
      # Groceries are a test of an unseen domain, so no term or phrase is learnt from them.
      - {source: oats-groceries, finds_terms: false, finds_phrases: false, selects: false}
      - &model {source: data/model-labelled/apps-and-services.absa, selects: false, credit: a language model, terms: MIT}
      - {<<: *model, source: data/model-labelled/goods-and-games.absa}
      - {<<: *model, source: data/model-labelled/harder-kinds.absa}
      - {<<: *model, source: data/model-labelled/long-apps-and-services.absa}
      - {<<: *model, source: data/model-labelled/long-travel-and-work.absa}
      - {<<: *model, source: data/model-labelled/other-subjects.absa}
      - {<<: *model, source: data/model-labelled/travel-and-work.absa}
      - {<<: *model, source: data/model-labelled/requests-and-rivals.absa}
      - source: data/model-labelled/real-reviews.standoff
        credit: a language model
        terms: "the labels: MIT; the reviews: not stated"
      # Its spans only show where a category is spoken of.
      - source: data/model-labelled/real-categories.standoff
        finds_terms: false
        finds_phrases: false
        selects: false
        credit: a language model
        terms: "the labels: MIT; the reviews: not stated"
    hold_out: *hold_out
    dev_share: 0.08
    encoder: out/second-fit
    topic_encoder: sentence-transformers/all-MiniLM-L6-v2
    categories: built-in
    unseen_categories: [sentihood, steam-aspects]
    frozen_layers: 0
    epochs: 1
    starting_share: 0.3
    batch_tokens: 1024
    learning_rate: 1.5e-4
    repeats:
      semeval14-restaurants: 1.5
      semeval14-laptops: 1.5
      oats-hotels: 0.15
      oats-courses: 0.06
      oats-groceries: 0.06
      opener-hotels: 0.15
      phone-asqp: 0.06
      shoes-acosi: 0.2
      fabsa: 0.7
      mams-terms: 0.55
      mams-categories: 0.1
      harder-kinds.absa: 2
      apps-and-services.absa: 1.3
      goods-and-games.absa: 1.3
      travel-and-work.absa: 1.3
      requests-and-rivals.absa: 4
      memd-laptop: 1.2
      real-categories.standoff: 0

  # Halves the feed-forward blocks, for speed.
  - output: out/narrowed
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher: out/third-fit
    narrowing: {feed_forward: 768, sentences: 100000, batch_tokens: 1024}
    unlabelled:
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps.jsonl.gz, domain: app, sentences: 9000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps_rides.jsonl.gz, domain: app, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_services.jsonl.gz, domain: services, sentences: 5000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_employers.jsonl.gz, domain: employer, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_games.jsonl.gz, domain: game, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty.jsonl.gz, domain: beauty, sentences: 2000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_kitchen.jsonl.gz, domain: home, sentences: 2000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_tools_auto_sports_retyped.jsonl.gz, domain: general, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 6000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 5000, neighbours: 1}

  # A base-size teacher labels raw reviews, and the narrowed model learns from them.
  - output: out/taught
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher:
      encoder: FacebookAI/roberta-base
      learns_categories: false
      frozen_layers: 2
      head_width: 192
      epochs: 3
      batch_tokens: 768
      learning_rate: 6.0e-5
      head_learning_rate: 6.0e-4
      hide_opinion_words: 0.01
      repeats:
        dmaste-*: 1.2
        memd-*: 1.1
        mams-terms: 0.7
        real-reviews.standoff: 0.6
        "*.absa": 0.7
        opener-hotels: 0.2
        oats-hotels: 0.05
        oats-*: 0
        fabsa: 0
        shoes-acosi: 0
        phone-asqp: 0
        mams-categories: 0
        real-categories.standoff: 0
    unlabelled: &raw
      - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 6000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz, domain: laptop, sentences: 8000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/amazon_tablets.jsonl.gz, domain: laptop, sentences: 6000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 7000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 13000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews/yelp_restaurants.jsonl.gz, domain: restaurant, sentences: 4000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty.jsonl.gz, domain: beauty, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty_retyped.jsonl.gz, domain: beauty, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_kitchen.jsonl.gz, domain: home, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_home_kitchen_retyped.jsonl.gz, domain: home, sentences: 5000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_baby_retyped.jsonl.gz, domain: general, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_tools_auto_sports_retyped.jsonl.gz, domain: general, sentences: 5000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_hotels.jsonl.gz, domain: hotel, sentences: 6000, neighbours: 1, holds_back_half: true}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_airlines.jsonl.gz, domain: airline, sentences: 5000, neighbours: 2, holds_back_half: true}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps.jsonl.gz, domain: app, sentences: 6000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps_rides.jsonl.gz, domain: app, sentences: 1500, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_services.jsonl.gz, domain: services, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_employers.jsonl.gz, domain: employer, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_games.jsonl.gz, domain: game, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_courses.jsonl.gz, domain: course, sentences: 1000, neighbours: 1}
    labelled_repeats: 1
    student:
      encoder: out/narrowed
      topic_encoder: sentence-transformers/all-MiniLM-L6-v2
      categories: built-in
      unseen_categories: [sentihood, steam-aspects]
      dropout: 0
      epochs: 2
      batch_tokens: 1024
      learning_rate: 2.5e-4
      hide_opinion_words: 0.06
      repeats:
        semeval14-*: 1.5
        mams-terms: 1
        mams-categories: 0.15
        fabsa: 0.9
        oats-hotels: 0.1
        oats-*: 0.05
        opener-hotels: 0.15
        phone-asqp: 0.05
        shoes-acosi: 0.2
        harder-kinds.absa: 2
        requests-and-rivals.absa: 2.5
        real-reviews.standoff: 0.7
        real-categories.standoff: 1.3
        model-labelled: 0.85

  # Release 0.1.0 teaches restaurants' categories. The model's own labels hold the rest in place.
  - output: out/polished
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher: out/taught
    unlabelled:
      - &restaurants {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 30000, teacher: out/released, finds_terms: false, finds_categories: true}
      - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty_retyped.jsonl.gz, domain: beauty, sentences: 2000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_home_kitchen_retyped.jsonl.gz, domain: home, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps.jsonl.gz, domain: app, sentences: 2000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_games.jsonl.gz, domain: game, sentences: 2000, neighbours: 2}
    labelled_repeats: 1
    student:
      encoder: out/taught
      topic_encoder: sentence-transformers/all-MiniLM-L6-v2
      categories: built-in
      unseen_categories: [sentihood, steam-aspects]
      frozen_layers: 0
      dropout: 0.05
      epochs: 1
      batch_tokens: 1024
      learning_rate: 1.0e-4
      head_learning_rate: 4.0e-4
      hide_opinion_words: 0.06
      repeats:
        semeval14-*: 1.5
        dmaste-*: 0.4
        mams-categories: 0.15
        fabsa: 0.7
        oats-*: 0.03
        opener-hotels: 0.1
        phone-asqp: 0.03
        shoes-acosi: 0.1
        requests-and-rivals.absa: 2
        harder-kinds.absa: 1.5
        "*.absa": 0.6
        real-reviews.standoff: 0.4
        real-categories.standoff: 0.8

  # Gives the encoder its final shape, for speed.
  - output: out/pruned
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher: out/polished
    narrowing: {attention_heads: 9, relu: true, drops_end_marker: true, sentences: 80000, batch_tokens: 1024, learning_rate: 2.0e-4}
    unlabelled: *raw

  # A fit with all the category labels. The model before pruning labels the raw reviews.
  - output: out/refitted
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher: out/polished
    unlabelled: &more-raw
      - *restaurants
      - {path: $RAY_ABSA_DATA/reviews/amazon_electronics_blitzer.jsonl.gz, domain: laptop, sentences: 10000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/amazon_cell_phones.jsonl.gz, domain: laptop, sentences: 11000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/amazon_tablets.jsonl.gz, domain: laptop, sentences: 8000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews/bestbuy_laptops.jsonl.gz, domain: laptop, sentences: 10000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews/yelp_cuisines_paragraphs.jsonl.gz, domain: restaurant, sentences: 17000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews/yelp_restaurants.jsonl.gz, domain: restaurant, sentences: 4000, neighbours: 1}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty.jsonl.gz, domain: beauty, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_beauty_retyped.jsonl.gz, domain: beauty, sentences: 9000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_kitchen.jsonl.gz, domain: home, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_home_kitchen_retyped.jsonl.gz, domain: home, sentences: 11000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_baby_retyped.jsonl.gz, domain: general, sentences: 8000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_tools_auto_sports_retyped.jsonl.gz, domain: general, sentences: 12000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_hotels.jsonl.gz, domain: hotel, sentences: 8000, neighbours: 1, holds_back_half: true}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_airlines.jsonl.gz, domain: airline, sentences: 5000, neighbours: 2, holds_back_half: true}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps.jsonl.gz, domain: app, sentences: 6000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_apps_rides.jsonl.gz, domain: app, sentences: 1500, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_services.jsonl.gz, domain: services, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_employers.jsonl.gz, domain: employer, sentences: 3000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_games.jsonl.gz, domain: game, sentences: 4000, neighbours: 2}
      - {path: $RAY_ABSA_DATA/reviews-by-domain/en_courses.jsonl.gz, domain: course, sentences: 1000, neighbours: 1}
    labelled_repeats: 1
    student:
      encoder: out/pruned
      topic_encoder: sentence-transformers/all-MiniLM-L6-v2
      categories: built-in
      unseen_categories: [sentihood, steam-aspects]
      dropout: 0.05
      epochs: 2
      starting_share: 0.3
      batch_tokens: 1024
      learning_rate: 1.5e-4
      head_learning_rate: 4.0e-4
      hide_opinion_words: 0.06
      repeats:
        semeval14-*: 1.4
        dmaste-*: 0.7
        mams-categories: 0.1
        fabsa: 0.8
        oats-*: 0.03
        opener-hotels: 0.1
        phone-asqp: 0.03
        shoes-acosi: 0.1
        requests-and-rivals.absa: 2.5
        harder-kinds.absa: 1.5
        "*.absa": 0.7
        real-reviews.standoff: 0.5
        real-categories.standoff: 1.1
        model-labelled: 0.55

  # Wins back what pruning cost on terms and phrases.
  - output: out/bundled
    data: *all-data
    hold_out: *hold_out
    dev_share: 0.08
    teacher: out/refitted
    narrowing: {averaged_with: [out/polished], sentences: 60000, batch_tokens: 1024, learning_rate: 1.2e-4}
    unlabelled: *more-raw
