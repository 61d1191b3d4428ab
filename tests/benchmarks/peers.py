"""The autoencoder in a peer, at its best: peers.py eager|compile|jax WIDTH BATCH STEPS.

Each line of input trains STEPS steps on resident data, and is answered with the seconds of one.
"""

import sys
import time
from itertools import pairwise

import numpy

KIND = sys.argv[1]
WIDTH, BATCH, STEPS = map(int, sys.argv[2:])
SHAPES = list(pairwise([784, WIDTH, WIDTH // 2, WIDTH // 8, WIDTH // 2, WIDTH, 784]))
RANDOM = numpy.random.default_rng(0)
IMAGES = RANDOM.random((8192, 784), numpy.float32)
BATCHES = RANDOM.integers(len(IMAGES), size=(STEPS, BATCH))


def in_pytorch():
    import torch

    torch.set_flush_denormal(True)
    model = torch.nn.Sequential()
    for shape in SHAPES:
        model.extend([torch.nn.Linear(*shape), torch.nn.ReLU(inplace=True)])
    model[-1] = torch.nn.Sigmoid()
    optimizer = torch.optim.Adam(model.parameters(), lr=1e-4, fused=True)
    images = torch.tensor(IMAGES)

    def error(indexes):
        batch = images.index_select(0, indexes)
        return torch.nn.functional.mse_loss(model(batch), batch)

    forward = torch.compile(error) if KIND == "compile" else error
    while True:
        for indexes in torch.tensor(BATCHES):
            optimizer.zero_grad()
            forward(indexes).backward()
            optimizer.step()
        yield


def in_jax():
    """The whole burst is one compiled loop, which updates its arguments in place."""
    import jax
    from jax import numpy as jnp

    def error(layers, batch):
        values = batch
        for i, (weight, bias) in enumerate(layers):
            values = (jax.nn.sigmoid if i == len(layers) - 1 else jax.nn.relu)(values @ weight + bias)
        return jnp.square(values - batch).mean()

    def burst(state, images, batches):
        def step(state, indexes):
            layers, means, squares, count = state
            loss, gradients = jax.value_and_grad(error)(layers, images[indexes])
            means = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, means, gradients)
            squares = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, squares, gradients)
            rate, spread = 1e-4 / (1 - 0.9**count), (1 - 0.999**count) ** -0.5
            layers = jax.tree.map(lambda w, m, v: w - rate * m / (jnp.sqrt(v) * spread + 1e-8), layers, means, squares)
            return (layers, means, squares, count + 1), loss

        return jax.lax.scan(step, state, batches)

    layers = [[jnp.float32(RANDOM.uniform(-1, 1, size) / a**0.5) for size in ((a, b), b)] for a, b in SHAPES]
    state = layers, jax.tree.map(jnp.zeros_like, layers), jax.tree.map(jnp.zeros_like, layers), jnp.float32(1)
    compiled, data = jax.jit(burst, donate_argnums=0), jax.device_put((IMAGES, BATCHES))
    while True:
        state, _ = jax.block_until_ready(compiled(state, *data))
        yield


bursts = in_jax() if KIND == "jax" else in_pytorch()
for _ in range(2):
    next(bursts)
print("ready", flush=True)
for _ in sys.stdin:
    start = time.perf_counter()
    next(bursts)
    print((time.perf_counter() - start) / STEPS, flush=True)
