"""The peer: a minimal descent page built the usual way, with three panels as `go.Figure` frames."""

from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

file = Path(__file__).parents[2] / "data" / "students.csv"
x, y = np.loadtxt(file, delimiter=",", skiprows=1).T
rate = st.sidebar.select_slider("Learning rate", [0.05, 0.07, 0.1, 0.15, 0.2], 0.1)

A = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()])
thetas = [np.zeros(2)]
for _ in range(100):
    thetas.append(thetas[-1] - rate * A.T @ (A @ thetas[-1] - y) / len(y))
path = np.array(thetas)
costs = ((path @ A.T - y) ** 2).mean(axis=1) / 2
ends = [x.argmin(), x.argmax()]
across, up = np.linspace(-10, 130, 40), np.linspace(-55, 85, 40)
surface = ((np.stack(np.meshgrid(across, up), axis=-1) @ A.T - y) ** 2).mean(axis=-1) / 2


def moving(k: int) -> list[go.Scatter]:
    return [
        go.Scatter(x=x[ends], y=A[ends] @ path[k], mode="lines"),
        go.Scatter(x=np.arange(k + 1), y=costs[: k + 1], mode="lines"),
        go.Scatter(x=path[: k + 1, 0], y=path[: k + 1, 1], mode="lines"),
    ]


figure = make_subplots(rows=1, cols=3)
for column, trace in enumerate(moving(100), 1):
    figure.add_trace(trace, 1, column)
figure.add_trace(go.Scatter(x=x, y=y, mode="markers"), 1, 1)
figure.add_trace(go.Contour(x=across, y=up, z=surface, showscale=False), 1, 3)
figure.frames = [go.Frame(data=moving(k), traces=[0, 1, 2]) for k in range(101)]
play = {"label": "Play", "method": "animate", "args": [None]}
figure.update_layout(updatemenus=[{"type": "buttons", "buttons": [play]}])

st.title("Gradient descent")
st.metric("Cost at the end", f"{costs[-1]:.4g}")
st.plotly_chart(figure, key="figure")
