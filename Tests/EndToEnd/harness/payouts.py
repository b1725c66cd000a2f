"""What the tests of batches share."""

from devnet import ETHER
from harness.payments import number, pay_arguments, payee, requests_in

A, B, C, D = (payee(index) for index in range(4))


def sheet(watcher, *rows):
    lines = [",".join(map(str, [to, amount, "ETH", *rest])) for to, amount, *rest in rows]
    return watcher.file("rows.csv", "to,amount,token,reference\n" + "\n".join(lines))


def pay(watcher, *rows, batch="june"):
    return watcher.draft(*pay_arguments(sheet(watcher, *rows), batch=batch))


def refusal(watcher, code, *rows):
    return watcher.fails(3, code, *pay_arguments(sheet(watcher, *rows)))


def placed(path):
    return {
        number(r, "nonce"): (r["transaction"]["to"], number(r, "value") / ETHER)
        for r in requests_in(path)
    }
