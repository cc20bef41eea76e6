from carnet.language.priority import guess_priority


def test_haste_is_told_from_things_named_after_emergencies():
    for text in ("prod is down, fix it now", "c'est pressé, corrige la facture", "avant tout, relance le worker"):
        assert guess_priority(text) == 1
    assert guess_priority("ajoute un bouton d'arrêt d'urgence") == 3
    assert guess_priority("corrige le paiement d'urgence") == 1
