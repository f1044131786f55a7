import pytest

from graphcoref.parsers.language import is_plainly_foreign


@pytest.mark.parametrize(
    "text",
    [
        "La empresa compró la fábrica el lunes por una suma que no se ha revelado.",
        "Le groupe a racheté une usine lundi pour un montant qui n'est pas connu.",
        "Het bedrijf heeft de fabriek op maandag voor een onbekend bedrag gekocht.",
        "该公司周一收购了这家工厂，交易金额没有披露。",
        "اشترت الشركة المصنع يوم الاثنين",
    ],
)
def test_other_languages_are_noticed(text):
    assert is_plainly_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Acme buys Zenith",
        "ACME BUYS ZENITH IN RECORD DEAL",
        "José de la Peña, Ursula von der Leyen, Søren Østergård, Ludwig van Beethoven, Łukasz Żak",
        "Café owner's fiancée serves crème brûlée to the mayor",
        "The sign read 欢迎光临 and was taken down by the owner, who said that it had faded.",
        "12 13 14 15 16 1999 2000",
    ],
)
def test_short_or_name_heavy_english_is_not(text):
    assert not is_plainly_foreign(text)
