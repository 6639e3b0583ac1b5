"""The Python that a participant's program meets, alike in the browser and in the grader."""

import asyncio
import contextlib
import gc
import importlib.util
import io
import linecache
import operator
import os
import random
import sys
import time
import traceback
import types
import zoneinfo
from json import JSONDecoder, JSONEncoder
from os import close as close_file
from os import open as open_file
from os import write as write_file

FILE = "main.py"
MAX_MESSAGE = 2000

# Our own instances, since a program may replace the functions of the json module.
decode = JSONDecoder().decode
encode = JSONEncoder().encode
modules = {}
# Pyodide's JavaScript side still points at these.
retired = []


def prepare(request):
    """Set everything up that precedes the checkpoint, and return the address of `dispatch`."""
    options = decode(request)
    explain_missing_time_zones()
    leave_javascript()
    time.sleep = sleep
    time.process_time, time.process_time_ns = time.perf_counter, time.perf_counter_ns
    sys.argv = [FILE]
    open_streams()
    for name in options["preload"]:
        # A program that imports it meets the same error, and shows it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)

    sys.modules["environment"] = modules["environment"] = environment = types.ModuleType("environment")
    vars(environment).update(globals())
    compiled = vars(sys).pop("harness")
    for name in options["harness"]:
        modules[name] = types.ModuleType(name)
        exec(compiled[name], vars(modules[name]))
    del sys.modules["environment"]

    # Frozen objects are never collected, so no finaliser calls JavaScript once that is closed.
    gc.collect()
    gc.freeze()
    return id(dispatch)


def dispatch(request):
    name, arguments = decode(request)
    module, function = name.split(".")
    return encode(getattr(modules[module], function)(**arguments))


def explain_missing_time_zones():
    """Pyodide would advise calling `pyodide.loadPackage`, which a participant cannot do."""
    load_from_tzdata = zoneinfo._common.load_tzdata

    def load(key):
        if importlib.util.find_spec("tzdata") is None:
            raise zoneinfo.ZoneInfoNotFoundError("Time zone data is not available in this task.")
        importlib.import_module("tzdata")
        return load_from_tzdata(key)

    zoneinfo._common.load_tzdata = load


def leave_javascript():
    """Make Pyodide's bridge fail as a missing module does. The host closes the bridge itself."""
    sys.meta_path[:] = [finder for finder in sys.meta_path if "pyodide" not in finder.__module__]
    bridge = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core")
    names = [name for name in sys.modules if name.partition(".")[0] in bridge]
    retired.extend(sys.modules.pop(name) for name in names)
    retired.extend([asyncio.get_event_loop(), asyncio.get_event_loop_policy()])
    sys.modules.update(dict.fromkeys(bridge))

    class TimerLoop(asyncio.BaseEventLoop):
        """An event loop with no sockets to wait for."""

        _selector = types.SimpleNamespace(select=lambda timeout: sleep(1 if timeout is None else timeout))

        def _process_events(self, events):
            pass

        def _write_to_self(self):
            pass

    policy = asyncio.events.BaseDefaultEventLoopPolicy()
    policy._loop_factory = TimerLoop
    asyncio._set_running_loop(None)
    asyncio.set_event_loop_policy(policy)
    asyncio.run = asyncio.runners.run


def open_streams():
    sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = unbuffered(1)
    sys.stderr = sys.__stderr__ = unbuffered(2)


def unbuffered(descriptor):
    raw = io.FileIO(descriptor, "w", closefd=False)
    return io.TextIOWrapper(raw, encoding="utf-8", errors="backslashreplace", write_through=True)


def sleep(seconds):
    if operator.lt(seconds, 0):
        raise ValueError("sleep length must be non-negative")
    device = open_file("/dev/sleep", os.O_WRONLY)
    try:
        write_file(device, str(float(seconds)).encode())
    finally:
        close_file(device)


def begin(source, path=FILE):
    """Give a program its file, its module and its random numbers, and return the module."""
    with open(path, "w", encoding="utf-8", errors="replace") as file:
        file.write(source)
    linecache.clearcache()
    reseed()
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    return module


def reseed():
    """The host is the source of all entropy, so it decides what this leads to."""
    random.seed()
    seed = random.getrandbits(32)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)


def compile_program(source, flags=0, path=FILE):
    # As if saved to a file: a byte-order mark is not code, and half an emoji in a comment is no error.
    return compile(
        source.encode(errors="replace").decode("utf-8-sig"), path, "exec", flags, dont_inherit=True
    )


def report(error, files=(FILE,)):
    """The exception with only those frames that lie in the given files."""
    summary = traceback.TracebackException.from_exception(error)
    if isinstance(error, ModuleNotFoundError) and error.name:
        summary.__notes__ = [f"The module {error.name!r} is not available in this task."]
    pending = [summary]
    while pending:
        part = pending.pop()
        part.stack[:] = [frame for frame in part.stack if frame.filename in files]
        pending += filter(None, [part.__cause__, part.__context__, *(part.exceptions or [])])
    return summary


def describe(error, files=(FILE,)):
    summary = report(error, files)
    if isinstance(error, SyntaxError) and error.filename in files:
        message, line = error.msg, error.lineno
    else:
        message, line = str(summary), summary.stack[-1].lineno if summary.stack else None
    return {"type": type(error).__name__, "message": str(message)[:MAX_MESSAGE], "line": line}


def syntax_error(source):
    try:
        compile_program(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return describe(error)
    return None
