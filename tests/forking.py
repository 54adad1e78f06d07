"""The `cournot` program, forked for each command from a host process that has already done the imports.

Importing is most of a short command's time, and half of a server's start. A forked command is still a process
of its own, with its caller's streams, folder and environment.

As a script, this file is either the `host` or a `call` to it. A call starts Python, so it imports little.
"""

import marshal
import os
import socket
import sys

STREAMS = (0, 1, 2)


def start(address, arguments, environment, streams=STREAMS):
    """A file of two lines: the process's id and, once that has ended, its exit status."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"."], streams)
        connection.sendall(marshal.dumps((arguments, os.path.realpath("."), dict(environment))))
        return connection.makefile("rb", buffering=0)


def call(address, *arguments):
    _, status = start(address, arguments, os.environ)
    sys.exit(int(status))


def host(descriptor, *modules):
    """Listens on an inherited socket, until its standard input closes."""
    import gc
    from importlib import import_module
    from select import select

    gc.disable()
    from cournot.api.cli import main

    for name in modules:
        import_module(name)
    gc.freeze()
    gc.enable()
    listener = socket.socket(fileno=int(descriptor))
    while sys.stdin not in select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _become_command(connection)
                sys.exit(main())


def _become_command(connection):
    """Returns in a new process. The present one stays to report on it."""
    if command := os.fork():
        try:
            connection.sendall(b"%d\n" % command)
            connection.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(command, 0)[1]))
        finally:
            os._exit(0)
    for stream, received in zip(STREAMS, socket.recv_fds(connection, 1, len(STREAMS))[1], strict=True):
        os.dup2(received, stream)
        os.close(received)
    with connection, connection.makefile("rb") as request:
        sys.argv[1:], folder, environment = marshal.load(request)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)


if __name__ == "__main__":
    {"call": call, "host": host}[sys.argv[1]](*sys.argv[2:])
