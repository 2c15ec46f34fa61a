"""The JSON API. A request names languages, taggers and layers, and never a file."""

import io
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field, field_validator
from starlette.middleware.trustedhost import TrustedHostMiddleware

from morphlex import streaming, wordnet
from morphlex.choosing import Pipelines
from morphlex.documents.tags import Tag
from morphlex.errors import ChoiceError, MorphlexError
from morphlex.formats.readers import InputDocument
from morphlex.formats.writers import WRITERS, interlinear
from morphlex.formats.writers.base import Plan
from morphlex.formats.writers.cells import rows_on_page
from morphlex.languages import SHIPPED, get_language
from morphlex.languages.chooser import LanguageChooser
from morphlex.layers import registry
from morphlex.layers.lemmas import Lemmas
from morphlex.layers.tags import Tags
from morphlex.loading import load
from morphlex.pipeline import Pipeline, batcher_of
from morphlex.server.guards import Guards
from morphlex.store import MODELS
from morphlex.taggers import TAGGERS
from morphlex.tokenizing.passages import LONGEST

if TYPE_CHECKING:
    from morphlex.search.index import Index

LIMIT = 1_000_000  # bytes in a request
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_WORDS_SHOWN = 3000
# The transformer would let a request start a download.
_TAGGERS = [name for name in TAGGERS if name != "transformer"]
Short = Annotated[str, Field(max_length=200)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @field_validator("*")
    @classmethod
    def _is_unicode(cls, value: object) -> object:
        """JSON can spell half of a surrogate pair, which no reply could hold."""
        "".join(value if isinstance(value, str | list) else "").encode()
        return value


class Text(_Body):
    text: str
    lang: Short | None = Field(
        None, description=f"One of {', '.join(SHIPPED)}; by default, found for each paragraph."
    )


class Analysis(Text):
    tagger: Short = "compact"
    layers: list[Short] = Field(
        [], description="Those wanted besides tags and lemmas.", max_length=20
    )
    format: Literal["json", "conllu", "csv", "tsv", "xml"] = "json"


class View(Text):
    taggers: list[Short] = Field(
        ["compact"], description="Several are compared.", min_length=1, max_length=len(_TAGGERS)
    )


class WordRequest(_Body):
    lang: Short
    text: Short
    lemma: Short
    upos: Short


class Search(_Body):
    query: str = Field(max_length=10_000)
    k: int = Field(10, ge=0, le=1000)
    expand: bool = True


def create_app(
    index: "Index | None" = None, hosts: Sequence[str] = LOOPBACK, limit: int = LIMIT
) -> FastAPI:
    """The page and its API, for any ASGI server.

    Args:
        index: For the search box.
        hosts: The names under which the server may be reached.
        limit: The most bytes in a request.
    """
    # Handlers are plain functions, so that each runs on a thread and none holds up the others.
    app = FastAPI(
        title="morphlex", version=metadata.version("morphlex"), docs_url=None, redoc_url=None
    )
    app.add_middleware(Guards, limit=limit)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)
    app.add_exception_handler(MorphlexError, _refusal)
    app.add_exception_handler(RequestValidationError, _refusal)
    for handler in (analyze, view, word):
        app.post(f"/api/{handler.__name__}")(handler)

    @app.get("/api/info")
    def info() -> dict[str, Any]:
        """Each language's taggers and layers, the limit on a request, and if there is an index."""
        languages = {
            code: {
                "name": get_language(code).name,
                "taggers": [it for it in _TAGGERS if MODELS.has(code, it)],
                "layers": _pipeline(code, "compact").layers,
            }
            for code in SHIPPED
        }
        return {"languages": languages, "limit": limit, "search": index is not None}

    @app.post("/api/search")
    def search(request: Search) -> list[dict[str, Any]]:
        """Hits, each with a snippet as pairs of a text and whether it matched."""
        if index is None:
            raise HTTPException(404, "there is no index; start the server with --index")
        hits = index.search(request.query, request.k, expand=request.expand)
        return [{"id": hit.id, "score": hit.score, "snippet": hit.highlights} for hit in hits]

    @app.get("/interlinear.css", include_in_schema=False)
    def style() -> FileResponse:
        return FileResponse(interlinear.STYLE)

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


def analyze(request: Analysis) -> Response:
    """Sentences and words, as `morphlex analyze` writes them."""
    writer = WRITERS["jsonl" if request.format == "json" else request.format]
    kinds: list[registry.Kind] = [Tags, Lemmas, *registry.layers_named(request.layers)]
    plan, output = Plan(registry.columns_of(kinds), request.lang is None), io.BytesIO()
    streaming.write([_assignment(request, [request.tagger], kinds)], writer, plan, output)
    return Response(output.getvalue(), media_type=writer.media_type)


def view(request: View) -> dict[str, Any]:
    """The interlinear view as HTML, for which /interlinear.css is the style.

    With it come the language that prevails, and its layers that the view has rows for.
    """
    assignment = _assignment(request, request.taggers)
    parts, room, left_out = [], _WORDS_SHOWN, 0
    for batcher, passage in assignment.passages():
        batch, code = batcher.of_passages([passage]), batcher.setup.language.code
        left_out += len(batch)
        if room > 0:
            shown = interlinear.beginning(batch, room)
            first, *others = dict.fromkeys(request.taggers)
            by_tagger = {first: shown}
            for tagger in others:
                own = batcher_of(_pipeline(code, tagger)).of_passages([passage])
                by_tagger[tagger] = interlinear.beginning(own, room)
            columns = registry.columns_in(shown)
            parts.append(interlinear.render(shown, columns, code, passage.offset, by_tagger))
            room, left_out = room - len(batch), left_out - len(shown)
    kinds = registry.layers_named(assignment.nlp.layers)
    return {
        "lang": assignment.nlp.language.code,
        "layers": [it.name for it in kinds if any(map(rows_on_page, it.columns))],
        "html": interlinear.framed("".join(parts), left_out),
    }


def word(request: WordRequest) -> dict[str, Any]:
    """A word's paradigm, and its senses, each with its paths up from the nearest hypernym."""
    nlp, upos = _pipeline(request.lang, "compact"), request.upos.replace("AUX", "VERB")
    [norm] = nlp.language.clean([request.text])
    headword = nlp.language.morphology.citation(norm, Tag(upos), request.lemma)
    forms = []
    with suppress(MorphlexError):  # a class that doesn't inflect
        forms = [form._asdict() for form in nlp.paradigm(headword, upos)]
    pos = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}.get(upos)
    senses = [
        {
            "name": sense.name(),
            "definition": sense.definition(),
            "paths": [[each.name() for each in path[-2::-1]] for path in sense.hypernym_paths()],
        }
        for sense in (wordnet.synsets(headword, pos, request.lang) if pos else [])
    ]
    return {"headword": headword, "paradigm": forms, "senses": senses}


def _assignment(
    request: Text, taggers: list[str], kinds: Sequence[registry.Kind] = ()
) -> streaming.Assignment:
    """The first tagger's pipeline, in a language that has all of the taggers and layers."""

    def load_all(code: str) -> Pipeline:
        first, *_ = (_pipeline(code, tagger) for tagger in taggers)
        return first

    pipelines = Pipelines(load_all, load_all(request.lang) if request.lang else None)
    pipelines.require(kinds)
    code = request.lang or LanguageChooser("text").prevailing(request.text[:LONGEST])
    return pipelines.assign(InputDocument("text", iter([request.text])), code)


@cache
def _pipeline(code: str, tagger: str) -> Pipeline:
    """`load` would take a name that is no language for a folder."""
    for kind, name, choices in ("language", code, SHIPPED), ("tagger", tagger, _TAGGERS):
        if name not in choices:
            raise ChoiceError.among(kind, name, choices)
    return load(code, tagger=tagger)


def _refusal(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        problems = (f"{'.'.join(map(str, it['loc']))}: {it['msg']}" for it in error.errors())
        return JSONResponse({"detail": "; ".join(problems).encode(errors="replace").decode()}, 422)
    return JSONResponse({"detail": str(error).replace("give --lang", "choose a language")}, 400)
