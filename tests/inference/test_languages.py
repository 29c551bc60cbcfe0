import copy

SPANISH = "La Sra. García nos atendió muy bien, pero la comida llegó fría."


def test_a_model_reads_the_languages_that_its_config_lists(analyzer):
    bilingual = copy.copy(analyzer)
    bilingual.config = analyzer.config.model_copy(update={"languages": ["en", "es"]})
    italian = "Il cibo era molto buono ma il servizio è stato davvero lento."
    read, refused = bilingual.analyze([SPANISH, italian], [["comida"], None])
    assert (read.language, read.error) == ("es", None)
    assert read.opinions[0].sentence_start == 0  # "Sra." ends no sentence
    assert (refused.language, refused.error) == ("it", "not English: it looks like Italian")
