"""The peer: a minimal validation page built the usual way, on scikit-learn and Plotly Express."""

import numpy as np
import plotly.express as px
import streamlit as st
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import ShuffleSplit, cross_val_score

X, codes = st.cache_data(lambda: load_iris(return_X_y=True))()
split = st.sidebar.slider("Training share", 0.05, 0.95, 0.72, 0.01)
accuracies = cross_val_score(
    LinearRegression(),
    X,
    codes,
    cv=ShuffleSplit(100, train_size=split, random_state=0),
    scoring=lambda model, X, y: (np.floor(model.predict(X) + 0.5).clip(0, 2) == y).mean(),
)

st.title("Classification")
st.metric("Mean accuracy", f"{accuracies.mean():.1%}")
st.plotly_chart(px.histogram(x=accuracies), key="figure")
