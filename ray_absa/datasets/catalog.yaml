# The public sets. Each URL is pinned to a commit and each file to its SHA-256.
semeval14-restaurants:
  domain: restaurant
  credit: Pontiki et al. 2014, SemEval-2014 Task 4
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval14/Restaurants_Train_v2.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Train_v2.xml
      sha256: 223601da1bded6caa4ef9cf91a7007578141ca6d8ed50d5a5c217565f89d2fc5
    test:
      path: semeval14/Restaurants_Test_Gold.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Test_Gold.xml
      sha256: f21509cfa37e16534cd5b2da043be487355b64ef48fe8d6aaacaeca6b49cc0fb
semeval14-laptops:
  domain: laptop
  credit: Pontiki et al. 2014, SemEval-2014 Task 4
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval14/Laptop_Train_v2.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptop_Train_v2.xml
      sha256: efec2ed73b4efb83b47c697114d800149c558118884afa80362a6e975ba7248c
    test:
      path: semeval14/Laptops_Test_Gold.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptops_Test_Gold.xml
      sha256: aa3a30c9dd7e0eacf9b69e898eb4118a36c1b4f391a30a08dfc41a38d8b8745b
semeval14-restaurants-seg:
  domain: restaurant
  credit: Pontiki et al. 2014, SemEval-2014 Task 4
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval14/Restaurants_Train.xml.seg
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/semeval14/Restaurants_Train.xml.seg
      sha256: 179e03965ad30f9c6348b5eb3ea0f285fd6952c7914489c5539ed65ffef5c66a
    test:
      path: semeval14/Restaurants_Test_Gold.xml.seg
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/semeval14/Restaurants_Test_Gold.xml.seg
      sha256: 9492e95146e4f650da5109a2a2da4ae9e3f2440b7fccadac2100b3c2bd9dee0a
semeval14-laptops-seg:
  domain: laptop
  credit: Pontiki et al. 2014, SemEval-2014 Task 4
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval14/Laptops_Train.xml.seg
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/semeval14/Laptops_Train.xml.seg
      sha256: fcc7574e20bc5af850d643ecaacf8f675a7c6b7979923ac5a0d571f237398a67
    test:
      path: semeval14/Laptops_Test_Gold.xml.seg
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/semeval14/Laptops_Test_Gold.xml.seg
      sha256: 991c33cac376ac571564006b23e525132871fa70535992a22bda38574768ae0c
semeval15-restaurants:
  domain: restaurant
  credit: Pontiki et al. 2015, SemEval-2015 Task 12
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval15/ABSA-15_Restaurants_Train_Final.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/rest/ABSA-15_Restaurants_Train_Final.xml
      sha256: 813c3bf02cfdce98e1eccac93eca46e0123ebd8a2848a506d18bd3c1be9037df
    test:
      path: semeval15/ABSA15_Restaurants_Test.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/rest/ABSA15_Restaurants_Test.xml
      sha256: 9a9570bebda154204bd1261ac53454cefafbd321b541fcc82d663f35b1fb3882
semeval15-laptops:
  domain: laptop
  credit: Pontiki et al. 2015, SemEval-2015 Task 12
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval15/ABSA-15_Laptops_Train_Data.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/laptop/ABSA-15_Laptops_Train_Data.xml
      sha256: 0e9daa0577f7546f7753400e2d88a464d4fbbff5b3c47ae94c32a298a9953ada
    test:
      path: semeval15/ABSA15_Laptops_Test.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/15/laptop/ABSA15_Laptops_Test.xml
      sha256: 5954a5357c67ea7535016ebff8d562f0a9ae764dad562ffe3ed74fa1f273acf0
semeval16-restaurants:
  domain: restaurant
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval16/ABSA16_Restaurants_Train_SB1_v2.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/rest/ABSA16_Restaurants_Train_SB1_v2.xml
      sha256: 4ad20d6e7b3db590f038aae0de5d010c2e93e8c3028d7b821242fd4d69d2030d
    test:
      path: semeval16/EN_REST_SB1_TEST.xml.gold
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/rest/EN_REST_SB1_TEST.xml.gold
      sha256: 0a9a22375424fd7dd305abd4a5b8b7c1955f05382c5b6a0b75f85a8152043175
semeval16-laptops:
  domain: laptop
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: semeval16/ABSA16_Laptops_Train_SB1_v2.xml
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/laptop/ABSA16_Laptops_Train_SB1_v2.xml
      sha256: 6a69d2818bed0df240a7cf182cf9d85f66b9c57f56f381ac80e318e1a3c35123
    test:
      path: semeval16/EN_LAPT_SB1_TEST_.xml.gold
      url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/laptop/EN_LAPT_SB1_TEST_.xml.gold
      sha256: 24f5afbd4100421224e4d1c6d11f8950e877c219b3929a4bc63018432d500c33
mams-terms:
  domain: restaurant
  credit: Jiang et al. 2019, MAMS
  terms: Apache-2.0
  files:
    train:
      path: mams/ATSA/train.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/train.xml
      sha256: 26ba39142b28169ebc80408294f4e27493bd1e127c6aa2e85ab4bc750bf8017a
    dev:
      path: mams/ATSA/val.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/val.xml
      sha256: 5b7d225e2f9482a3814f15aed04ff8323105171a47d22d9899d871c4e0ba86ca
    test:
      path: mams/ATSA/test.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/test.xml
      sha256: f1a5f53b785335e9c57a1f82b1415026f821040b9e9662a2e467d47a54f20aa9
mams-categories:
  domain: restaurant
  credit: Jiang et al. 2019, MAMS
  terms: Apache-2.0
  files:
    train:
      path: mams/ACSA/train.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/train.xml
      sha256: 24c6a1a9f769ec5a9a1fc9a63077001339cec65317e3e72cf053d8055ec5f1ac
    dev:
      path: mams/ACSA/val.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/val.xml
      sha256: d4536b0ced8e77f53f88ff1835fcf561e0de02e41a509982f76eb9b8a375b2ed
    test:
      path: mams/ACSA/test.xml
      url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ACSA/raw/test.xml
      sha256: cc0dc3c5b711653daa9ac886c6517d3ebf8752954b73715692d7765fec4a57f5
oats-hotels:
  domain: hotel
  credit: Chebolu et al. 2024, OATS
  terms: not stated
  files:
    train:
      path: oats/Hotels_corr.xml
      url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/Hotels_corr.xml
      sha256: fec1c10833f93fdfc499fe57aab621ab376477b980ca16f0db3e55218aa80c65
oats-groceries:
  domain: grocery
  credit: Chebolu et al. 2024, OATS
  terms: not stated
  files:
    train:
      path: oats/Amazon_FF.xml
      url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/Amazon_FF.xml
      sha256: 2f7a0c2cb1d48a80b9222232de6240148defa4cf137cabf9acbee9814722f923
oats-courses:
  domain: course
  credit: Chebolu et al. 2024, OATS
  terms: not stated
  files:
    train:
      path: oats/Coursera.xml
      url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/Coursera.xml
      sha256: 5d78a362311a756ee6eee11eee17b839158ee9579a3ad8b960bbcde22081315b
twitter:
  credit: Dong et al. 2014
  terms: not stated
  files:
    train:
      path: twitter/train.raw
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/acl-14-short-data/train.raw
      sha256: d33db1cf553ec0b65c4b503e736f10cb1a810d451ae466f5244724a61c935a8e
    test:
      path: twitter/test.raw
      url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/acl-14-short-data/test.raw
      sha256: bd93efaf67adc9c06c1f220a4f1e1a1122b5716573e9d62088cab64b1aa465b5
mpqa:
  credit: Wilson, Wiebe and Hoffmann 2005
  terms: not stated
  files:
    lexicon:
      path: lexicons/subjclueslen1-HLTEMNLP05.tff
      url: https://raw.githubusercontent.com/amueller/kaggle_insults/e4abac805be1d1e2b3201a978172bafd36cc01e3/subjclueslen1-HLTEMNLP05.tff
      sha256: 350a509c61abaa393141bf423ebd4cc0f7c9adcb897c5326f60fed99bdf39bba
opener:
  credit: OpeNER project, VU Amsterdam
  terms: not stated
  files:
    lexicon:
      path: lexicons/Sentiment-English-general.xml
      url: https://raw.githubusercontent.com/opener-project/VU-sentiment-lexicon/35d6edb2b70d906a8f6c2bd8ac262a30c8fd49d6/VUSentimentLexicon/EN-lexicon/Sentiment-English-general.xml
      sha256: d83a5c047cc82ab6baf694df889fd789760c3c96dc731f7ab71d6ebe2111e50e
opinion-lexicon:
  credit: Hu and Liu 2004
  terms: CC BY 4.0
  files:
    positive:
      path: lexicons/positive-words.txt
      url: https://raw.githubusercontent.com/LingxB/ABSA-TF/b9fce41281e6ba877a4fe02f663e6d5cf780a742/data/Lexicon/HuAndLiu/positive-words.txt
      sha256: 9f643e85bcd7eb32e680f05df3d87fdd3277d6626122b3efec94f3ee3790b596
    negative:
      path: lexicons/negative-words.txt
      # No URL: no pinned copy is known to have these bytes.
      sha256: f80f5cfe3a62e7e07768eca9435b9ba514dbd5fc0eecf181e80b16f8f4578b34
vader:
  credit: Hutto and Gilbert 2014
  terms: MIT
  files:
    lexicon:
      path: lexicons/vader_lexicon.txt
      url: https://raw.githubusercontent.com/cjhutto/vaderSentiment/44fc044cd877310ee8278a0eadf34bcd50d41d06/vaderSentiment/vader_lexicon.txt
      sha256: ec636f884f36b5de6a4d681b2f61c08c2ec90eeb440472033f3307d0d6fa8bc9
bao-lexicons:
  credit: Bao, Lambert and Badia
  terms: not stated; the merged table's sources keep their own terms
  files:
    merged:
      path: lexicons/bao/lexicon_table_v2.csv
      url: https://raw.githubusercontent.com/LingxB/atlx/7a492b8b3ad55136d85a949c20d0f05192eba8da/data/processed/lexicon_v2/lexicon_table_v2.csv
      sha256: 099eda6ec46797fb885f7cd76619793e508edf385c0b4240dd6a25e3c172a60a
    gold:
      path: lexicons/bao/lexicon_table_dalx_15_gold_v2.csv
      url: https://raw.githubusercontent.com/LingxB/dalx/174d55c76b44f22c12a2ee4d27c44d4982975b76/data/output/lexicon_table_dalx_15_gold_v2.csv
      sha256: ad9e59e75ca62b11fb79f41c66dbfab6e07c5eb0021f26c8768bfa34645ffd37
glove-840b:
  credit: Pennington, Socher and Manning 2014
  terms: see the GloVe project's page
  files:
    vectors:
      path: vectors/glove.840B.300d.zip
      url: https://nlp.stanford.edu/data/glove.840B.300d.zip
      sha256: null  # not pinned: only the zip's own CRC guards it
