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
