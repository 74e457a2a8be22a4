"""Work that goes wrong on purpose. It has a module of its own so that workers can import it."""

import os
import signal

from jazzlogic.views.batch import rendered


def title_or_trouble(analysis):
    if analysis.title == "Fatal":
        os.kill(os.getpid(), signal.SIGKILL)
    if analysis.title == "Faulty":
        raise ZeroDivisionError
    return analysis.title


def process_id(_):
    return os.getpid()


def rendered_unless_fatal(format, options, analysis):
    title_or_trouble(analysis)
    return rendered(format, options, analysis)
