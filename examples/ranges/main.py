# Wrong on purpose: an update changes the tree, and not the list.
n, q = map(int, input().split())
a = [0, *map(int, input().split())]
tree = [0] * (n + 1)


def add(k: int, amount: int) -> None:
    while k <= n:
        tree[k] += amount
        k += k & -k


def prefix(k: int) -> int:
    return tree[k] + prefix(k & (k - 1)) if k else 0


for k in range(1, n + 1):
    add(k, a[k])
for _ in range(q):
    kind, u, v = map(int, input().split())
    if kind == 1:
        add(u, v - a[u])
    else:
        print(prefix(v) - prefix(u - 1))
