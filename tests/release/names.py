"""The released Python names, as stubs that griffe compares with stubs of today's source."""

import re

import griffe

APPS = ["conventions", "games", "leagues", "matador_site", "notices", "players"]
RELEASED = [
    "bots",
    "engine",
    "formats",
    "models",
    "periods",
    "queries",
    "rating",
    "refusals",
    "services",
]
NOT_FOR_CALLERS = {"Meta", "__all__", "__post_init__", "__slots__"}
Kind = griffe.ParameterKind


def dump(root):
    return "\n".join(
        line
        for path, module in sorted(_modules(root).items())
        if path.split(".")[1] in RELEASED
        for line in [f"# {path}", *_stub(module, lambda member: member.is_public)]
    )


def breaks(dumped, root):
    today = _modules(root)
    _, *parts = re.split(r"^# (\S+)$", dumped, flags=re.MULTILINE)
    for path, stub in zip(parts[::2], parts[1::2], strict=True):
        if path not in today:
            yield f"{path}: Module was removed"
            continue
        # Today an imported name counts too: that is how a name that moved stays in its old place.
        new_stub = "\n".join(_stub(today[path], lambda member: member.runtime))
        old, new = _read(path, stub), _read(path, new_stub)
        for found in griffe.find_breaking_changes(old, new):
            if found.kind is not griffe.BreakageKind.CLASS_REMOVED_BASE:
                values = (found.old_value, found.new_value)
                argument = [f"({v.name})" for v in values if isinstance(v, griffe.Parameter)]
                yield f"{found.obj.path}{''.join(argument[:1])}: {found.kind.value}"
        yield from _lost_bases(old, new)


def _lost_bases(old, new):
    """griffe only counts bases, so it would pass a refusal that changed its family."""
    for name in old.classes.keys() & new.classes.keys():
        for base in sorted({*map(str, old[name].bases)} - {*map(str, new[name].bases)}):
            yield f"{old[name].path}: Base class {base} was removed"


def _read(path, stub):
    collection = griffe.ModulesCollection()
    return griffe.visit(path, None, stub, modules_collection=collection)


def _modules(root):
    loader = griffe.GriffeLoader(search_paths=[root], allow_inspection=False)
    apps = [loader.load(app, try_relative_path=False) for app in APPS if (root / app).is_dir()]
    loader.resolve_aliases(implicit=True, external=False)
    return {module.path: module for app in apps for module in _below(app)}


def _below(package):
    for member in package.members.values():
        if not member.is_alias and member.is_module and not member.name.startswith("_"):
            yield member
            yield from _below(member)


def _stub(parent, counts):
    for name, member in sorted(parent.all_members.items()):
        if name in NOT_FOR_CALLERS or not name.isidentifier() or not counts(member):
            continue
        thing = _target(member)
        if thing is None or thing.is_attribute:
            yield f"{name} = ..."
        elif thing.is_function:
            yield f"def {name}({_signature(thing)}): ..."
        elif thing.is_class:
            yield f"class {name}({', '.join(_ancestors(thing))}):"
            body = [*_constructor(thing), *_stub(thing, lambda member: member.is_public)]
            yield from (f"    {line}" for line in body or ["..."])


def _target(member):
    """Follows an import, or `old = new`. None for what another package defines."""
    try:
        thing = member.final_target if member.is_alias else member
    except griffe.AliasResolutionError:
        return None
    named = thing.is_attribute and isinstance(thing.value, griffe.ExprName | griffe.ExprAttribute)
    if named and thing.parent.is_module and thing.value.canonical_path != thing.path:
        try:
            return _target(thing.modules_collection[thing.value.canonical_path])
        except (KeyError, griffe.AliasResolutionError):
            return None
    return thing


def _ancestors(cls):
    bases = (str(base) for ancestor in [cls, *cls.mro()] for base in ancestor.bases)
    names = {base.split("[")[0].split(".")[-1] for base in bases}
    return sorted(name for name in names if not name.startswith("_"))


def _constructor(cls):
    """griffe works out the arguments of a dataclass, but not of a named tuple or a struct."""
    if {"NamedTuple", "Struct"}.intersection(_ancestors(cls)):
        fields = [field for field in cls.attributes.values() if "property" not in field.labels]
        arguments = (f.name if f.value is None else f"{f.name}={f.value}" for f in fields)
        yield f"def __init__(self, {', '.join(arguments)}): ..."


def _signature(function):
    def of_kind(kind):
        return [
            p.name if p.default is None else f"{p.name}={p.default}"
            for p in function.parameters
            if p.kind is kind
        ]

    def rest(kind, stars):
        return [stars + p.name for p in function.parameters if p.kind is kind]

    by_place, by_name = of_kind(Kind.positional_only), of_kind(Kind.keyword_only)
    parts = [*by_place, "/"] if by_place else []
    parts += of_kind(Kind.positional_or_keyword)
    parts += rest(Kind.var_positional, "*") or (["*"] if by_name else [])
    return ", ".join([*parts, *by_name, *rest(Kind.var_keyword, "**")])
