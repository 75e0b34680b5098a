import pytest

from thesaurus_etl.sources.corpus.pages import running_text


def pdf(*drawings):
    pages = "".join(
        f"{2 * n} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents {2 * n + 1} 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        f"{2 * n + 1} 0 obj <</Length {len(drawing) + 33}>> stream\n"
        f"BT /F 12 Tf 14 TL 20 150 Td {drawing} ET \n\nendstream endobj\n"
        for n, drawing in enumerate(drawings, 2)
    )
    kids = " ".join(f"{2 * n + 4} 0 R" for n in range(len(drawings)))
    return (
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        f"2 0 obj <</Type/Pages/Kids[{kids}]/Count {len(drawings)}>> endobj\n"
        f"{pages}trailer <</Root 1 0 R>>\n%%EOF"
    )


def test_a_scan_is_skipped(read, reading):
    files = {"a.pdf": pdf("(A the-) Tj (saurus of) ' (tea) '"), "scan.pdf": pdf("")}
    assert read(files) == [("a.pdf", "A thesaurus of\ntea", None)]
    assert "scan.pdf has no text" in reading.rejects.skipped_examples[0]


def test_a_word_goes_on_past_the_footer_and_the_header(text_of):
    bodies = ["We treat insulin-", "dependent dia-", "betes with care."]
    pages = [f"(Bulletin {n}) Tj ({body}) ' (Page {n} of 3) '" for n, body in enumerate(bodies)]
    assert text_of("a.pdf", pdf(*pages)) == "We treat insulin-dependent diabetes with care."


@pytest.mark.parametrize("rise", [3, 4, 5, 6])
def test_raised_numbers_after_words_are_footnote_marks(text_of, rise):
    def raised(text):
        return f"/F 8 Tf {rise} Ts ({text}) Tj /F 12 Tf 0 Ts"

    page = f"(Insulin) Tj {raised('1,2')} ( and BRCA1 help.) Tj {raised('3')} ( Diet) Tj"
    assert text_of("a.pdf", pdf(f"{page} {raised('14')}")) == "Insulin and BRCA1 help. Diet"


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("the treat-\nment", "the treatment"),
        ("a back-\nground", "a background"),
        ("a long-\nterm", "a long-term"),
        ("well-\nknown", "well-known"),
        ("gastro-\nenterostomy", "gastroenterostomy"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("non-\nHodgkin, IL-\n6, X-\nray", "non-Hodgkin, IL-6, X-ray"),
        ("pre-\nand postoperative", "pre- and postoperative"),
        ("a data-set, a data-\nset", "a data-set, a data-set"),
        ("a keystream, a key-\nstream", "a keystream, a keystream"),
        ("insu\xad\nlin is eﬃcient", "insulin is efficient"),
    ],
)
def test_hyphens_at_the_ends_of_lines(printed, text):
    assert running_text([printed], "en") == text


def test_hyphens_follow_the_language():
    assert running_text(["die Bundes-\nregierung"], "de") == "die Bundesregierung"


def test_facing_pages_of_a_text_file_lose_their_headers(text_of):
    bodies = [f"The {word} is hot." for word in ("tea", "pot", "cup", "urn", "pan", "mug")]
    pages = [
        f"{n} Smith and Jones\n\n{body}\n" if n % 2 else f"On Tea {n}\n\n{body}\n\n- {n} -"
        for n, body in enumerate(bodies)
    ]
    assert text_of("a.txt", "\f".join(pages)).split("\n\n") == bodies
