import json

from tests.support.catalogue import problems


def test_the_french_catalogue_matches_the_source():
    assert problems() == []


def test_each_kind_of_problem_is_reported(tmp_path):
    french = tmp_path / "src/carnet/language/fr"
    french.mkdir(parents=True)
    (tmp_path / "src/a.py").write_text('tr("Hi {name}", name=x); tr_count(n, "One", "Many"); mark("Up" if x else y)')
    (tmp_path / "src/b.html").write_text('<p>{{ tr("Board") }}</p>')
    (french / "a.json").write_text(json.dumps({"Hi {name}": "Salut {nom}", "One": "Un", "Old": "Vieux", "Up": "Haut"}))
    (french / "b.json").write_text(json.dumps({"One": "Une"}))

    assert problems(tmp_path) == [
        'src/carnet/language/fr/a.json: placeholders differ: "Hi {name}"',
        'src/carnet/language/fr/a.json: unused: "Old"',
        'src/carnet/language/fr/b.json: conflicting: "One" is "Un" in a.json',
        'src/a.py: missing: "Many"',
        'src/b.html: missing: "Board"',
    ]
