"""Tells what a tool has made, and can make again, from what someone wrote."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.gate.risk.table import like, words_of

_GENERATED = (
    "node_modules|__pycache__|.*_cache|.*-cache|.cache|.tox|.nox|.venv*|venv|venv3*|venv-*|*-venv|*_venv|.eggs|*.egg-info|*.dist-info|htmlcov|"
    ".coverage*|.nyc_output|.hypothesis|.next|.nuxt|.output|.svelte-kit|.astro|.turbo|.vite|.angular|.expo|.gradle|"
    ".docusaurus|.dart_tool|.terraform|.serverless|.aws-sam|.stack-work|.build|.tmp|.ipynb_checkpoints|.pnpm-store|"
    "_build|_site|cdk.out|cmake-build-*|CMakeFiles|DerivedData|Pods|bower_components|dist-newstyle|elm-stuff|zig-out|"
    "zig-cache|bazel-*|storybook-static|playwright-report|test-results|.benchmarks|.wrangler|.eslintcache|.DS_Store|"
    "*.pyc|*.pyo|*.py[co]*|*.o|*.a|*.obj|*.class|*.so|*.log|*.log.*|*.tmp|*.temp|*.bak|*.orig|*.rej|*.swp|*.swo|*~|*.map|"
    ".nx|.vercel|.netlify|.*-build|__generated__|rebase-merge|rebase-apply|"
    ".cxx|.kotlin|.clangd|.direnv|.pytype|.pyre|.bundle|.tmp-*|.tmp_*|._*|__pypackages__|pip-wheel-metadata|TestResults|"
    "allure-results|*.snap.new|.swc|.metals|.bloop|.pixi|.pytest_*|.*-tmp|.vscode-test|.lake|.godot|mutants.out|"
    "*.tsbuildinfo|*.gcda|*.gcno|*.profraw|*.pid|*.aux|*.cache|Thumbs.db|tmp.XXXXXXXXXX"
)
# These also name folders of sources: the first seldom, the second often enough not to count inside code.
_USUAL = "build|builddir|dist|out|target|bin|obj|coverage|tmp|temp|tmpdir|generated|wheelhouse"
_POSSIBLE = (
    "output|cache|log|logs|vendor|deps|env|artifacts|site|reports|scratch|cover|debug|release|tmp-*|tmp.*|*-build|"
    "*-output|*_output|*-report"
)
_FLAVOURS = (
    "debug|release|dev|prod|test|tests|ci|old|new|bak|tmp|out|output|html|report|cache|electron|ssr|esm|cjs|types|web|"
    "linux|mac|macos|win|windows|ios|android|wasm|arm*|x86*|x64|asan|tsan|gcc|clang|cov|coverage|artifacts|dir|"
    "server|client"
)
_SOURCE_PARENTS = "scripts|tools|config|internal|pkg|cmd"
_CODE_PARENTS = "app|lib|assets|components|modules|templates"


def is_generated(name: str) -> bool:
    return like(name, _GENERATED)


def may_be_generated(steps: Sequence[str]) -> bool:
    """By its path in the project, whether a folder is output unless git tracks something in it."""
    name, parent = steps[-1].lower(), "".join(steps[-2:-1])
    if like(parent, _SOURCE_PARENTS):
        return False
    if "src" in steps:
        return like(name, "generated|dist|bin|obj")
    if like(name.rstrip("*0123456789_-."), _USUAL) or like(f"{parent}/{name}", "cypress/screenshots|cypress/videos"):
        return True
    first, *rest = words_of(name) or [""]
    if rest and like(first, _USUAL) and all(like(word, _FLAVOURS) or word.isdigit() for word in rest):
        return True
    return not like(parent, _CODE_PARENTS) and like(name.rstrip("*"), _POSSIBLE)
