# The public sets. Each file is pinned to its SHA-256, and each URL but GloVe's to a commit.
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
dmaste-electronics:
  domain: laptop
  format: triplets
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    train:
      path: labelled/dmaste/electronics/train.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt
      sha256: 3c5289fd4c02f6e38eabca3872f45988bc96e3ed786c8a4097b2759da0ddb64e
    dev:
      path: labelled/dmaste/electronics/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt
      sha256: 64afaaa9fffe14d16485aee487e12750a8fdc684ce217c9a8c9604e0daef994d
    test:
      path: labelled/dmaste/electronics/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/test.txt
      sha256: 9b73c580fb1fe7a682c803a15972bca5be4df456ee0eae56a3f415a81446ebbb
dmaste-fashion:
  domain: clothing
  format: triplets
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    train:
      path: labelled/dmaste/fashion/train.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt
      sha256: e0dba42ba613efa015d4b3d25e67f8f4be7ef34cf7f7fea55166693991e8b27b
    dev:
      path: labelled/dmaste/fashion/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt
      sha256: e796797deb1cffe55a5433189d6108de60c01280bba952e444390ce2fef8a866
    test:
      path: labelled/dmaste/fashion/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/test.txt
      sha256: 7120152b49abd27d262adc2d28dffa37f69885d056b74870a72f4ce0fdac19e1
dmaste-beauty:
  domain: beauty
  format: triplets
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    train:
      path: labelled/dmaste/beauty/train.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt
      sha256: 84f21dad67479c4def3b9f0e558ebcf19065ba5efb7f082d3ffc48c1e71761e7
    dev:
      path: labelled/dmaste/beauty/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt
      sha256: 91716cd69a771bebba62c107c064e74240c0e79a39642a98dff34cead7f07834
    test:
      path: labelled/dmaste/beauty/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/test.txt
      sha256: a9d2b1eca11af4703ecd5eb435852374e382f7173488c912fa50c40a4d2e461c
dmaste-home:
  domain: home
  format: triplets
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    train:
      path: labelled/dmaste/home/train.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt
      sha256: 1b1feaf2bfe49d62ec84c77d99ea8e215ea642c17b0a9045149dc3ac3cc90ffa
    dev:
      path: labelled/dmaste/home/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt
      sha256: 003bdaaa2c0319aadeb710ab8966e6aa5b59904e6e2b256dea9d2a33977b0429
    test:
      path: labelled/dmaste/home/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/test.txt
      sha256: 55a2e4d8e94b06d5fc4c33b3b7711a906e4a9127f69a3bbf08d3142c3516dc63
dmaste-grocery:
  domain: grocery
  format: triplets
  measure_only: true
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    dev:
      path: labelled/dmaste/grocery/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/dev.txt
      sha256: 2363b6a9af4cf1a0da819fbc8c46ca1282fcacf04c690a28fb4eb624260b8bfc
    test:
      path: labelled/dmaste/grocery/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/test.txt
      sha256: 1f4d8b15e67c992a0ecfaf5b06a0444ac2edb35eee45264cca9941e75a037fd7
dmaste-office:
  domain: general
  format: triplets
  measure_only: true
  credit: Xu et al. 2023, DMASTE
  terms: MIT
  files:
    dev:
      path: labelled/dmaste/extra-office/dev.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/ia-dataset/office/dev.txt
      sha256: 904055280803745e393bb6384fda3cbe9f54c68a98b7444afeac3bcf58543f68
    test:
      path: labelled/dmaste/extra-office/test.txt
      url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/ia-dataset/office/test.txt
      sha256: d6d0099df3db54fe8dc64250499157020a3c59d833fc170e98255ba952598509
memd-restaurant:
  domain: restaurant
  format: memd
  scheme: restaurant
  credit: Cai et al. 2023, MEMD-ABSA
  terms: not stated
  files:
    train:
      path: labelled/memd/Restaurant/Train.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Train.json
      sha256: ebbcf594f0e4bcda0f90a0a30bd222d44ecf7635a414e98b5fb885ec0837c9b9
    dev:
      path: labelled/memd/Restaurant/Dev.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Dev.json
      sha256: 7535ddc6b65b2529e371e22cd2ef44ea49da972d9e20c582721db16e24e4cce8
    test:
      path: labelled/memd/Restaurant/Test.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Test.json
      sha256: f8439ba3c3224f57d4984fff551ce378dc321012ad33034a8e7fbad8d22e2261
memd-laptop:
  domain: laptop
  format: memd
  scheme: laptop
  credit: Cai et al. 2023, MEMD-ABSA
  terms: not stated
  files:
    train:
      path: labelled/memd/Laptop/Train.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Train.json
      sha256: 388f1d8393b6b3d4714e521218d2f9344cb3720f3c89e34dafd64ae7bbf51f69
    dev:
      path: labelled/memd/Laptop/Dev.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Dev.json
      sha256: 56433a7039fd4be9efce238942694d29bc6422b211580d49e1180df5655ceed2
    test:
      path: labelled/memd/Laptop/Test.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Test.json
      sha256: dfd77f0fe6180f54ef92756f225acd34fd18c4201f0dfc170486930d73c20297
memd-hotel:
  domain: hotel
  format: memd
  scheme: hotel
  credit: Cai et al. 2023, MEMD-ABSA
  terms: not stated
  files:
    train:
      path: labelled/memd/Hotel/Train.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Train.json
      sha256: ea54ff41d63c6d05fa9abe62e6e231534018d065d2f19efd4978e5363c608e62
    dev:
      path: labelled/memd/Hotel/Dev.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Dev.json
      sha256: 2acea02abf98ff435674ea261ef8597e1d3f26a5f6a40df37c7616805b42f21a
    test:
      path: labelled/memd/Hotel/Test.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Test.json
      sha256: 118f77698da1dbe7ed28520f8bd92781385e7f712a753ba0daae0f3fee7dbc5d
memd-clothing:
  domain: clothing
  format: memd
  scheme: clothing
  credit: Cai et al. 2023, MEMD-ABSA
  terms: not stated
  files:
    train:
      path: labelled/memd/Clothing/Train.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Train.json
      sha256: f6c960f9f3e11cbe790c7852679f5c2bfb77e7efdf4136369e85f01bf72a1b80
    dev:
      path: labelled/memd/Clothing/Dev.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Dev.json
      sha256: bbde36bbd0cd8d7dac889d21f65815bd48882ec65daed23d32f46211d59103a8
    test:
      path: labelled/memd/Clothing/Test.json
      url: https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Test.json
      sha256: 995b727956bb9c89399c3c73995212133c8d173445595b0dc164e9a1e961142d
aste-14res:
  domain: restaurant
  format: triplets
  credit: Xu et al. 2020, ASTE-Data-V2
  terms: not stated; the sentences are SemEval-2014's
  files:
    train:
      path: labelled/aste-v2/14res/train_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/train_triplets.txt
      sha256: feec35b67e697ad6908f14e8579fc3a025714485976784db0bf4018ddb32e97e
    dev:
      path: labelled/aste-v2/14res/dev_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/dev_triplets.txt
      sha256: 80a7a26e642df87db2c9ae7e1173827cb718c2ff88f11614f5c652163b1d62d1
    test:
      path: labelled/aste-v2/14res/test_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/test_triplets.txt
      sha256: e3dcc31f520bc2e654fc6b2c588bb3e0c7f0f24b93a56dc585a3079480d871a5
aste-14lap:
  domain: laptop
  format: triplets
  credit: Xu et al. 2020, ASTE-Data-V2
  terms: not stated; the sentences are SemEval-2014's
  files:
    train:
      path: labelled/aste-v2/14lap/train_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/train_triplets.txt
      sha256: 512ea143794332967b346d76791bba10e0c10c5d20d8e1fa8f6534c2069f9b7c
    dev:
      path: labelled/aste-v2/14lap/dev_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/dev_triplets.txt
      sha256: 0adbf20fc75284d5d49523f56ec368d94a9da305e87411e0c627d12cd4510bc0
    test:
      path: labelled/aste-v2/14lap/test_triplets.txt
      url: https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/test_triplets.txt
      sha256: 413a3f655409af25bcb03a9499709925349fff3edbc3a7ca95fc6cdf788eeb92
acos-restaurant:
  domain: restaurant
  format: acos
  scheme: restaurant
  credit: Cai, Xia and Yu 2021, ACOS
  terms: not stated; the sentences are SemEval-2016's
  files:
    train:
      path: labelled/acos/Restaurant-ACOS/rest16_quad_train.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_train.tsv
      sha256: 91ced9328d5992d3715ec70d7cc08a6ccd9dea79136ffdd70556fe54b217edda
    dev:
      path: labelled/acos/Restaurant-ACOS/rest16_quad_dev.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_dev.tsv
      sha256: 9a019761afce0eec4d8d027dcdffa28e3a2677d90e6a17b64f409daa5eccfca9
    test:
      path: labelled/acos/Restaurant-ACOS/rest16_quad_test.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Restaurant-ACOS/rest16_quad_test.tsv
      sha256: 59969ab711c7a6b984ffe2ac1ec2f9ef8aaee54587fc195fe1ace6728ecb3644
acos-laptop:
  domain: laptop
  format: acos
  scheme: laptop
  credit: Cai, Xia and Yu 2021, ACOS
  terms: not stated
  files:
    train:
      path: labelled/acos/Laptop-ACOS/laptop_quad_train.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_train.tsv
      sha256: 75572e18961f15d6624c037cf4ccc8964744b59a6be4249132229a4dbd967320
    dev:
      path: labelled/acos/Laptop-ACOS/laptop_quad_dev.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_dev.tsv
      sha256: 824d748567199e76c7ad647610127e5f129649d90c0ca78218c18a3b82054c20
    test:
      path: labelled/acos/Laptop-ACOS/laptop_quad_test.tsv
      url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_test.tsv
      sha256: 8c745fa5df9dd4ccf2c269f2e1e305b8d3bf63bf83ce2df608fe43c2ca9404d3
phone-asqp:
  domain: laptop
  format: quoted-quads
  scheme: phone
  credit: en-Phone, attributed to Zhou et al. 2023
  terms: not stated
  files:
    train:
      path: labelled/phone-asqp/train.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/asqp_dataset/phone/train.txt
      sha256: cbdfebd417ed9f086c75904592fa6152d8ed94ee9a2c077fd405a1f8f379f152
    dev:
      path: labelled/phone-asqp/dev.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/asqp_dataset/phone/dev.txt
      sha256: 86e6e651ba21842934e33146d24a841fdb8aae9bb8db8301b257a1146c83ebb0
    test:
      path: labelled/phone-asqp/test.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/asqp_dataset/phone/test.txt
      sha256: 65bed109a4470319f5cf8cc3f15c60124fd33479662732cf020d702fe7549e07
shoes-acosi:
  domain: clothing
  format: quoted-quads
  scheme: shoes
  credit: Shoes-ACOSI, Findings of EMNLP 2024
  terms: not stated
  files:
    train:
      path: labelled/shoes-acosi/acosi/train.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/train.txt
      sha256: 8ab8886f17aa4a49e5d96c87877f73227a788cc67b7362d754d30da122e1adb5
    dev:
      path: labelled/shoes-acosi/acosi/dev.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/dev.txt
      sha256: f2b04ac049d73f03b720629fce74407060b879e865cf4e2a58fcaa27cb130605
    test:
      path: labelled/shoes-acosi/acosi/test.txt
      url: https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/test.txt
      sha256: 2e52997e63c1b707462df813f5865de2dd41f2a9ad855743bf5fd2800906f690
opener-hotels:
  domain: hotel
  format: opener
  credit: OpeNER, in Barnes et al. 2022, SemEval-2022 Task 10
  terms: not stated
  files:
    train:
      path: labelled/semeval22/opener_en/train.json
      url: https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/train.json
      sha256: a1addacdc3a27a6baf1d27fa05787f073ba299a534ada3ed195948cf3db710cd
    dev:
      path: labelled/semeval22/opener_en/dev.json
      url: https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/dev.json
      sha256: 987f7517d1242c1a6861dee1166824a264ad7c5da2e8a1a98857f6a169e77656
    test:
      path: labelled/semeval22/opener_en/test.json
      url: https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/test.json
      sha256: 673638129178eec77902cc8013e705b1457ed82c924e9ac0c33f61d4d91c71b7
hossemeval:
  domain: hotel
  format: clauses
  scheme: hospitality
  credit: Doan et al. 2024, HOSSemEval-EB23
  terms: not stated
  files:
    train:
      path: labelled/hossemeval/train.txt
      url: https://raw.githubusercontent.com/tramdoan93/HOSSemEval-EB23/873d1f8fd035ce740efae1224cf33609b87ee25a/ASQP/data/hos_eb23/train.txt
      sha256: 0d4bbe0bcc091e5ae0ce73c0ec90c4ecdf0a74ba145cc2d37a3eb7fe91c43c0d
    test:
      path: labelled/hossemeval/test.txt
      url: https://raw.githubusercontent.com/tramdoan93/HOSSemEval-EB23/873d1f8fd035ce740efae1224cf33609b87ee25a/ASQP/data/hos_eb23/test.txt
      sha256: fd10a105cfeef0de6b419978432f9c0ae79e4eeab4eb582c1880567dde3db459
fabsa:
  domain: services
  format: fabsa
  scheme: online-service
  split_by_hash: true
  credit: Kontonatsios et al. 2023, FABSA
  terms: not stated
  files:
    train: &fabsa
      path: labelled/fabsa/fabsa_dataset.csv
      url: https://raw.githubusercontent.com/kontonag86/fabsa-dataset/dd74ca39ed27e0a137773dc54109de1cffb23a96/data/fabsa_dataset.csv
      sha256: 4030396f4e099a48d7f70fe0123ee26b3d9782a99702862eb8cf3fda500fe555
    dev: *fabsa
    test: *fabsa
sentihood:
  domain: neighbourhood
  format: sentihood
  scheme: neighbourhood
  measure_only: true
  credit: Saeidi et al. 2016, SentiHood
  terms: not stated
  files:
    train:
      path: labelled/sentihood/sentihood-train.json
      url: https://raw.githubusercontent.com/HSLCY/ABSA-BERT-pair/7d238eb8c772946b9e572373c144b11151e4187f/data/sentihood/sentihood-train.json
      sha256: 46bb48d007dc35e07e93bd44e007579396336a17ba7d5d2cf1343e4d6a27d376
    dev:
      path: labelled/sentihood/sentihood-dev.json
      url: https://raw.githubusercontent.com/HSLCY/ABSA-BERT-pair/7d238eb8c772946b9e572373c144b11151e4187f/data/sentihood/sentihood-dev.json
      sha256: f0262cbe2ef6db66b0573945c3b9d68c17103331a64e9809604c0dabf2495c97
    test:
      path: labelled/sentihood/sentihood-test.json
      url: https://raw.githubusercontent.com/HSLCY/ABSA-BERT-pair/7d238eb8c772946b9e572373c144b11151e4187f/data/sentihood/sentihood-test.json
      sha256: 61cc5188e6ab0147214af68554877622f15b6e459f5e187bc6607108674d5cc8
steam-aspects:
  domain: game
  format: steam
  scheme: game
  measure_only: true
  credit: Khosasi 2024, Steam review aspect dataset
  terms: CC BY 4.0
  files:
    dev:
      path: labelled/steam-aspects/train.json
      url: https://raw.githubusercontent.com/ilos-vigil/steam-review-aspect-dataset/6758afdfdda81ed46611810ba11d07cc1ca3a2e4/dataset/v1/train.json
      sha256: 987614271398bb43cc67c151850f34a390a1764670d212bdcc17c5dcb8a28bcc
    test:
      path: labelled/steam-aspects/test.json
      url: https://raw.githubusercontent.com/ilos-vigil/steam-review-aspect-dataset/6758afdfdda81ed46611810ba11d07cc1ca3a2e4/dataset/v1/test.json
      sha256: 94a3fe3bce2e48527554420b309d6bc380023c44d833c1440ed21c14daeb8d5e
semeval16-restaurants-es:
  domain: restaurant
  language: es
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: labelled/semeval16-xml/train/restaurants_train_spanish.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/train/restaurants_train_spanish.xml
      sha256: 79ff31321d9277a77a735c84ce9e34d56e36e4e4338e294a58f536cc5a7c38f1
    test:
      path: labelled/semeval16-xml/test/restaurants_test_spanish.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/test/restaurants_test_spanish.xml
      sha256: 195e6d6a05e2702a13206a2f2e401a6981025f29e623fdda7a66c52f737ed263
semeval16-restaurants-fr:
  domain: restaurant
  language: fr
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: labelled/semeval16-xml/train/restaurants_train_french.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/train/restaurants_train_french.xml
      sha256: 3c73503dddc1527c615d1cec0ad5a010a9fccd4d49dd74b75dfe87e4babb01a4
    test:
      path: labelled/semeval16-xml/test/restaurants_test_french.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/test/restaurants_test_french.xml
      sha256: 3a3b34382d092880beec95fa04e3fc95b7030d0b7d332fdc1df4641ca2665b89
semeval16-restaurants-nl:
  domain: restaurant
  language: nl
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: labelled/semeval16-xml/train/restaurants_train_dutch.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/train/restaurants_train_dutch.xml
      sha256: f047936e562df0181ce8dc16fc39455205591330dfdd6eec2a49a77218672630
    test:
      path: labelled/semeval16-xml/test/restaurants_test_dutch.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/test/restaurants_test_dutch.xml
      sha256: 81fac150fb633f8712fcce715eb48d593d270856b3b9e495d4c78e4c7a84d330
semeval16-restaurants-ru:
  domain: restaurant
  language: ru
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: labelled/semeval16-xml/train/restaurants_train_russian.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/train/restaurants_train_russian.xml
      sha256: 75aefa0579ae5e4e2dfd5fc361ddf52a8bc9e0a7a08b39d4d2ae455359884d38
    test:
      path: labelled/semeval16-xml/test/restaurants_test_russian.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/test/restaurants_test_russian.xml
      sha256: 985cc7edd43dd677183d527c3a372de470df5744b0b6afcfde8c1bda52a99e95
semeval16-restaurants-tr:
  domain: restaurant
  language: tr
  credit: Pontiki et al. 2016, SemEval-2016 Task 5
  terms: reported as non-commercial, no redistribution (META-SHARE MS-NC-NoReD)
  files:
    train:
      path: labelled/semeval16-xml/train/restaurants_train_turkish.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/train/restaurants_train_turkish.xml
      sha256: b6a75389b2d80f3345a51ec6cef90dd3279207b71554c1d13eaaf0e58584944b
    test:
      path: labelled/semeval16-xml/test/restaurants_test_turkish.xml
      url: https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5/test/restaurants_test_turkish.xml
      sha256: 38f90745d0cdef08f8e02ad530d0511da0c16db06f37b3ab7e51aa1d145f9d81
mobasa:
  domain: transport
  language: de
  format: mobasa
  credit: Gabryszak and Thomas 2022, MobASA; as JSON by Fehle et al. 2025
  terms: CC-BY 4.0
  files:
    train:
      path: labelled/mobasa/json/train.json
      url: https://raw.githubusercontent.com/JakobFehle/German-ABSA-in-the-Wild/b4b3bc2c89998ef2f35af0969a3cd59c5a12aad5/data/inclusion/train.json
      sha256: f2efeb8adfdf3a2b081f9876761b73e29394ed7e07f2731d2d073b7cc80d1074
    dev:
      path: labelled/mobasa/json/dev.json
      url: https://raw.githubusercontent.com/JakobFehle/German-ABSA-in-the-Wild/b4b3bc2c89998ef2f35af0969a3cd59c5a12aad5/data/inclusion/dev.json
      sha256: eac584c0ede814a67aaa35b2cd7753c073897fd3252c6afd402a5d5585fa5b9b
    test:
      path: labelled/mobasa/json/test.json
      url: https://raw.githubusercontent.com/JakobFehle/German-ABSA-in-the-Wild/b4b3bc2c89998ef2f35af0969a3cd59c5a12aad5/data/inclusion/test.json
      sha256: 3d89961325df57b187faef457c1be37addead27032de0363d24e6b59457671f4
# Each translation is a set of its own, such as m-absa-hotels-de. It is given by its checksums.
m-absa-hotels:
  domain: hotel
  format: m-absa
  scheme: hotel
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/hotel/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/hotel/en/train.txt
      sha256: 6aa3ef9f57f8bc839fcbe5b737af6081c803e557cd838f6feddeae4c6a641d91
    dev:
      path: labelled/m-absa/hotel/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/hotel/en/dev.txt
      sha256: 174aff05af748032b8e47485391dc5fc9fc3ee87ca35c16d0d9457c14617963c
    test:
      path: labelled/m-absa/hotel/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/hotel/en/test.txt
      sha256: a9c055783acbb5a75e87f4b587ff8df7991ff9bdb745cb100760bfa7d51f809a
  translations:
    de:
      train: 94845a0e6acdde149f397e537be0343f7001e9865a6c80d6b2f8c004a4f9b3af
      dev: 8be3a7916c098663e6a3ca1b36047db2a50897f1ef4b38b541d38ececcd0ad5d
      test: 27b5b9887d3c7219fa0425343533c0d5bd514a20ad67f166811f70938caf96bb
    es:
      train: ba8b36d6d4ad76fc71dcbf2537aacb54f10980a68c499b08e7c466613a5ff288
      dev: 7c8a0e308303d4a4a169f3f6b6358d0d45e6c17743dc2c267d60220e25d3afbe
      test: 3af0d6db1619bd7b0d07aa69281b481b9b7aac64219b51adb77214a5cc6fa7fa
    fr:
      train: 6564af68ee74ee72c45f0195f6b8799cfdafcbde5ed6e84ce6b482b5622ba9af
      dev: 2999e8c3f43ebfe4ed84ec870f087498b2fa2009fb776cb74a09d6214f5beea7
      test: c50d9d6007118d22907044f71d737c7dfe14f31149dee93c4a7e52198eed21bf
    nl:
      train: 23aec69d82cc6520ab6fe73993734de29b22a34f8d94a247b9f7bc1d9527f53b
      dev: f6f9c958d3b3e02ea2ac1daa7575f724d693cb368fc735a8691d0ccfa42d2845
      test: a427f31087ab9c604f792e6257611d0e4f331f78fcad4b8aa49058b2617192dc
    pt:
      train: 956b174436b192430fccded06102bcb5ca95cb62d1824833271f6439b27bfbf7
      dev: fbc2c25d4ce83606130995cb7d9a0779145864fc37459b404399a3af11b0a737
      test: 7cb7d83c678c8f1046399ecd8b63d9530470cb4f1ebc405596fa9702ef39cae0
    ru:
      train: 4692476956a3e237a6b48434187d83e740d88d7e1d52ede8b507687a264a9577
      dev: cb1436f881875b5cf6ce17b79e76376b6ea57d8c0e5f72b8821c2cc0308b6bad
      test: 59c775ce810c1a0cdfe33f1405c1c123e070bc1c4327e96658c7715e62dfe885
    tr:
      train: d16123674831793a297ea5088bc47551652052314e7193301a5adb826a0d8e92
      dev: 40b4d120d6ecc477cbf89b21470ed022740db16ff04c26dce521ccf206275c48
      test: ffb1338d31b59055029c2c539545001fffa4c0917f3730e32eedb7cd5a2608cf
m-absa-restaurants:
  domain: restaurant
  format: m-absa
  scheme: restaurant
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/restaurant/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/restaurant/en/train.txt
      sha256: 2dd70becd32f8c047105963b3899f6538ec7924f1b3247db0bda24d56d7412df
    dev:
      path: labelled/m-absa/restaurant/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/restaurant/en/dev.txt
      sha256: 96b154cf9a15ec9f99a1f5034a39753a9e0458bee7286e8aaeaecfa5997a7977
    test:
      path: labelled/m-absa/restaurant/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/restaurant/en/test.txt
      sha256: c45467005a981fe05e04fe73465ac664b9630862cf8a703ed342c2dbcb5d5ecf
  translations:
    de:
      train: 6fdc9b993d688e641765cec067fff4053df02441a62641e35d5fda5556b01120
      dev: b7a99ea8fb503aaab0e8d514301dc011d2762dca4cfd5c75ac7479a2c9fede49
      test: 2a766a5767d5874f666899b0794cf0667a1bd34bbd2e026b2ca5b2a0cb1a323a
    es:
      train: dc752ac5127a627155b2af2cc342835432e2ab92ad9f39c90ba1afe5dabcfcca
      dev: b9ec45124a9408659089dc5089eea289189fe5333a43fcdf653950d2d24fc3a0
      test: 306457981292aaedff7dc1792599160638bdab6b0074a9fcc91f3d480824c9de
    fr:
      train: ae987973581fcbca8a90b305a9bd3680bf32e17385e8e0409a567f82e5ffcf77
      dev: 8f2fd7d1ba150bcb0373a88e58734e754e35883f70fddcd0c0ac0a2a7f14970f
      test: ca17a00dee8746b69efb27525467f43d14046bd267db00432e890309fb64a1f3
    nl:
      train: 7596887f522c580dd4f92d63184c29bdd1f59a0d2e2f8c8ba1a38d2087d6013d
      dev: 053134375c0f7e030d289a8de7af2178bacfff4e22db72e016602c2d93cda007
      test: aebe4b22600a3997bdb1f5bc67dccd52a20716e233bd50898c68b32693d8781c
    pt:
      train: 00909185778c7a35778f86c5a38891cadf8ffacc2b3c9d2961a61915331cb19a
      dev: eb1ee90eef1424362a3dcf4774ccd53263f88cbefa30a1527661df5bc3b11781
      test: 336f72a199ebbb85dae6b033b2503b642f0f119a8b34728398bc6caeb6ea82e9
    ru:
      train: 907658895cec4d011a5dd8d4e4906fb58b70e03639045b769191f0a100a127e6
      dev: 733dad230a8b069ac849ae5ae45fa74df1efd5baa724b80a132df82e49dbb8e9
      test: e0b57979a3529d594ac0d8ffbb13fe64999f311f235be7d5d41f6182c56f81fd
    tr:
      train: cfa0f11ce77c1abc2b7d5488582b1f9459ea41f345e303d4fa51d7f1a32c38ea
      dev: 802560f77bdf5515b8d424f40b37a6b20b8fbb0509a702da7de5e80499d89b35
      test: 48d91395a4de95fee01aa0c8e808440aa23b2cc8f4e2895a774007427b83673d
m-absa-laptops:
  domain: laptop
  format: m-absa
  scheme: laptop
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/laptop/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/laptop/en/train.txt
      sha256: 13feb3d973886db737d0fd0469657841c504acf7348b76cd6b0ceba0a82d8c3b
    dev:
      path: labelled/m-absa/laptop/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/laptop/en/dev.txt
      sha256: bace3d6c94df50b654410b195b79dc6235bb184984d226110e1fb949d14df9ee
    test:
      path: labelled/m-absa/laptop/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/laptop/en/test.txt
      sha256: 9b80e1a65d46459b8ee34f32058938b18ddfc9c6b5c992cb00c776491b283770
  translations:
    de:
      train: 7ac7aa8f508133e528e5d59b938f29a85227144d3b862769410bb33fe9481ad0
      dev: f15eee3c82b51cc71a660a3a28ee06836672976a0b546691612c1d2744225c49
      test: 93e29352dba14b33eec751240b0ced41dd937c598b3b260bf5f3b65451570a29
    es:
      train: 98f2709a73cb773f661d4a851e0c9fe35079915a5884659a60121dc214135891
      dev: 24b0671975d0dc6a83633944e3f314970a90ef40603734a662e4f3fd3d295363
      test: 79433e1f7af45b39fedb3df3553c1e45da98d6336d0123eb7a66351202ed6927
    fr:
      train: b80dfeb34a11ffb2d3404f44f692ecbdab3dbf4b4b60116ed679f71cdf545240
      dev: 90a89fd75ddec7f7689bb254c03746e3239eb04aa6dfd5a5c45c547681ee0fa7
      test: 08ad8215e84658aff5d201b0f29a340604dea7f089fdcfc250b8f662cc3febbe
    nl:
      train: eb75c6d94d2f151a58d301d02eff8c6e43265d48a98e4b16fa089c8f7bff9c39
      dev: 7f882b2bce1ea3404f19d5dce13d21078e7d9050f35e8e588491139da778b533
      test: e7cfa2b010439742055491377fd882200bcdabb466cb5ba776de4172bcd18a2c
    pt:
      train: dfade8a786e4768221c3729f2fbaf420b90511bfc61e4ea0e3825070719782ab
      dev: a1d1277979d50005d9699a3af088e9dfcce6342c21587807467974b0e135c9cb
      test: 39c9234c9ce0ce15cbcb3cb79fb4c94e1bdb8a27b50f0876a352d547ea01b442
    ru:
      train: ef40fe07046107f3158957d277199af02c6bc3de143caf1a0e4339cbfa09b1f9
      dev: a50c9dd575e222802de868836b77e68d980eb16f91159ad20bbdaca12d7f73f5
      test: 79a55bb3659e958d85fd8cb826f56ce243dec1b59b300bd6434ca041790f26be
    tr:
      train: 9d8bc5f888dcd415f3babe52ddd01830f278890adb60e5ce076dc44065aca7ba
      dev: ca7ab58d7cd143148af74a6ac6c73483431df63659214afd95059cdca5104448
      test: eac8b290edb2ddcdcff88e58fea7311ea37e7c26808774d09653410f92635087
m-absa-phones:
  domain: laptop
  format: m-absa
  scheme: phone
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/phone/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/phone/en/train.txt
      sha256: b21f34456c08bb82b9e867bdfb9509a99692589b1d598a98fbfbc61f9be18c7f
    dev:
      path: labelled/m-absa/phone/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/phone/en/dev.txt
      sha256: a2768b0c69cac0d63df72f99a52e22222b0b501cdea24b11df715bf6a1560bd8
    test:
      path: labelled/m-absa/phone/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/phone/en/test.txt
      sha256: fafffd4ed55124df056effce8ef5ae4273dc4ef0a230a5e189cb7fa2faecf69e
  translations:
    de:
      train: d727a459bb995501aa31839339e196e31945950a9eebcb2fbdf2611ddee6dc4b
      dev: e937dd490fa85808ac53e115a452c658608f64d56ce4cb9e3950bf2643622a44
      test: eb802c267e67818730d57d47281dd9cfa30f38a06a25a06f2b9f28157aaa021e
    es:
      train: 46107ea2a6e7b2ac0a566474d7342515209cae8b26886af4a154dff2ee64ed3d
      dev: 2b16b9296f553aefd5bacac6b0a678cd2097989eadb217d9897083b4809ef124
      test: 3b339a284be6668ec4bcd76059a037a009dbe9234b1289b6a729122359b3a433
    fr:
      train: d61d7cedddb6563e869ca6fb2e69701435c377d6c6e65fccb811c3c1c706799e
      dev: 44f41ca5d83ad6c1ce3c30e19cb68fc0ecc103d338bcef958478a08ff4cf0679
      test: 8c93bda240affb040d36745912798df8fc62729818c585f9e0f794f061106e61
    nl:
      train: 8c75ab65c4d9994787092a7cf3e7581921e16f98ea9b9cd904bddc3435e186d7
      dev: 032c5885fbeabca95b3455b09d3a1df80f231a26442531f94990b1d480570913
      test: 9faa4bcbbe52d2ccf3cf0f123c5668d07ba3f4021b2aea59e941fdb82085c91f
    pt:
      train: e67cdda9f06e7888bd0e78523a11378fcf40447b39f06f16f5525fa9eac97250
      dev: 4285b95705d652bc300f5f38bf397115832c6790ef5756676da3fffaa11e304e
      test: af467350b8c75d72ac33f0c3f125b72873cf7465e7aa9625b81fc418304cd8ea
    ru:
      train: fb5f0b7cc5d8cf282b6beddf8c0c75411d978e1d19cec8845bcdc34206e93f5b
      dev: ccb8eb9b062b3eb53d9800257a962b4a4b1aa1d6ca2155fc55747cfe6ab4652f
      test: 0406f3faad176f9544534175ed684665ca3ff70233f52927bd6b83c5e42dc35e
    tr:
      train: ff4f3e0cab2da0ff8f3f3190335cca4702fe993039430f95e14bb2b3744be436
      dev: 1067ba2d735e25b4c665169ee1b3254550c4847fb746708ca74b85e2bf12a5b6
      test: 536f6ae3ab81d4d9f95d5c3155ed6994c93d2379bfd0cd1675f13e808c2dde30
m-absa-groceries:
  domain: grocery
  format: m-absa
  scheme: grocery
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/food/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/food/en/train.txt
      sha256: d979fbaf6a6a6a90804b0974ac317339daa5f5da06f7af0cf8d67de298dd372d
    dev:
      path: labelled/m-absa/food/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/food/en/dev.txt
      sha256: a54f012b94dabd5b300ea76e83f8457e64a6642a6b714c44b2781c7900885531
    test:
      path: labelled/m-absa/food/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/food/en/test.txt
      sha256: 9c98cd47680ebbafc69163836956066430dccf1427e557c30cb5479ff9c72b3e
  translations:
    de:
      train: 8ef9a76115fc2455a0e3839680c0edde7d5f0ac06285993c16a633f9dec100c5
      dev: 6ca87ccd7b23324c5ffb48645a1207e7c1deeb5260ecb59934481baf5117e285
      test: c68f62a7e4620875507ade0a3c6097b4ef01e4cc5b524c72dfad2948edca2f9f
    es:
      train: ea947a15b27112960884bd189b056d72cd3bcf9e6a0f4117d9d7174ae73d6667
      dev: 337d249ff9cd86bed76540f819aee666e584943d6dd0bda222766c6a0c22448a
      test: 71228346ed8fca28f6ce8241987160c6cee9ee71e43407a021c73efc9454d5c4
    fr:
      train: 586da18714b363f7194b24336b4027d56a99e2dee17a65ec4b5202f0edf420bc
      dev: fd64b4392b7b4b741557e1ac5aa0ad172735246efb5ce44e7f5eb9ec4ba92602
      test: 361b42c8d3ae4a7628dfa1b4949d33ee6e549a6591024ccb0b00843f3633c0fe
    nl:
      train: 854f22fcee9760190ac02134d4f1b91a815252e3b8c3286f82e8118c28471996
      dev: 0b2c6163103baed58645cd3a3b7a59347141f2831b8dc7986b7fa2b9fbd1de8d
      test: 88d8c2a118ae046159b20e4a227d23be4399b2c97cb42b3cd72197b9eddf8947
    pt:
      train: 21b687d9058afdc698319a5e69e3baa20d8f45c2b7946c8fb1bfc58d9959061a
      dev: a51d93252cac944478db481aaf3624915e2969bfc9f4d395b96ad65d6e5642b4
      test: 2cebd1bf2a5f0f20b75d6b3af31907edc958ebc48333280a5ae4de1787e33dfa
    ru:
      train: a062979cecb2bd48d732af3fc75073025b4cb9b40e441b9f84d40a58567543eb
      dev: f1e6ffc81334edad7a72aee5023be2a78ab3632e9fa679651a33c263cd38eb08
      test: 07782cc6aac18c7777fe9e51a48609d417866a796f7075dcd4f2012a88a3164f
    tr:
      train: 530a2b74b36ac9b97d10c1cca343190b38e2f835aa95cf5eba8398df00ca2edd
      dev: cd16aa149f9a77c7d3876709089a41342b5fa65a1881c520b2df30557dfe150d
      test: 618de147103f7b490fe0a17f7dd8aaceb3eb57315ff869b6065a9e04cce16ce2
m-absa-courses:
  domain: course
  format: m-absa
  scheme: course
  credit: Wu et al. 2025, M-ABSA
  terms: not stated
  files:
    train:
      path: labelled/m-absa/coursera/en/train.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/coursera/en/train.txt
      sha256: 28722d0a3882923dcceb64efe5a5dc981cf70dc43791fe7b71b91b81e328c66e
    dev:
      path: labelled/m-absa/coursera/en/dev.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/coursera/en/dev.txt
      sha256: a89af2613f93172022128c79217dbd5ddca7f8c6e00c03675247131161df0d2e
    test:
      path: labelled/m-absa/coursera/en/test.txt
      url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/coursera/en/test.txt
      sha256: 6b2787110b697c2f6afe7f6d85ab027fa9103a9e78609e66f66e0969736c3767
  translations:
    de:
      train: 9e6cb52e6105c7b53d8652b78f28c6de19952c1c85a16bbd038e32f27b4ba381
      dev: 2b0944780ce77e32f96d408c5a99f42e7f7df13b4de5bd51d1e26d04b057144f
      test: e1ebd66c0dd80528969a460765f8608e001e3f1f83bf746cabd0948800fde207
    es:
      train: f398c9ab7f1d85fa21f8c25500d9bfd56012d4e862a176640f860010bab04ecf
      dev: b6dbef149b4d066e5ad30bbee1d83eb820d49e039da4f04614643f6e97492eef
      test: dc0450aefc9338873c0580ffbe50ba10f7d29695d6d261419e06bd71aced9cc6
    fr:
      train: 269711824fba0095590f1bf1dcf901d9a350cafb1a35db7777743416f025b4b5
      dev: d08b411a7a00a335bccbe0e93807b777267afb8276b126f84ae84c0c81d8b497
      test: f394f9cfba4c013c1af43f8d47e5921e1a0cb07225a729bc6a9726ce505fc80f
    nl:
      train: 4deef5a355c2af6c1cc130402e044dd7f59faab3af0d538432ee3146ab8bb882
      dev: da911fe1cfda4856296929073ed9534a2bf8c32dd3a083379ee6a2537ad1067c
      test: 141f722217553bbe9cb0d10343b3de761764dfe3deefda0d23c6e655f9fc0d03
    pt:
      train: 821554d8b0b12e09fedb267140dd6d08d51377911fc9cde646aa2e43603c378b
      dev: 65a7e2fd2bd17607293d525e2313cbd4c787d764e140c6f80f4a6c279296aa3c
      test: 756bca82d102c2d7f7a5ead16cd2cad89a5e4d848157b49e75849962e95091a4
    ru:
      train: 3966ff45e3081566162ef2e79ca61d73e92974dd23758576a66b9d1f3c6821e4
      dev: 05c8813b6d0b1083ddd8a2fccf4ac2e90bcc0c64528b9175e242ae21d744371f
      test: e0347b40bdee0977ae617a2b080be7bfc61e691d4ec9b630efe9cc69bddc8bb8
    tr:
      train: 6300dd6239886f8b67016b61d352d0ce5b6d0d746f6a123c800dfdf8690e84bf
      dev: 6df92daa658a44b5a43f981c4dfe4e780c5722b50cb77c04d559dd5cb95c5305
      test: a39833ef864f094aef0853c57ada147a1e63a36768bf6de035be6ad57970648d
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
      url: https://raw.githubusercontent.com/nltk/nltk_data/80841aa102fecbe67fd3605f997d15851e3fee93/packages/corpora/opinion_lexicon.zip
      member: opinion_lexicon/negative-words.txt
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
      sha256: c06db255e65095393609f19a4cfca20bf3a71e20cc53e892aafa490347e3849f  # as torchtext has it
