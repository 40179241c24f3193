"""Driving a widget's Python side by the messages that its page sends."""


def ask(widget, request, buffers=(), /, **args):
    replies = []
    widget.send = lambda reply, attached: replies.append(reply | {"data": attached})
    widget._receive(widget, {"id": 1, "request": request, "args": args}, list(buffers))
    return replies[0]
