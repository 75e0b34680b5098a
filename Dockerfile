FROM python:3.12-slim

RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /app

# Dependencies first, so that a change to the source reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --extra cluster --extra documents --no-install-project
COPY . .
RUN uv sync --frozen --no-default-groups --extra cluster --extra documents --no-editable

# Open to any user, so that the container can run as the owner of the mounted project.
RUN mkdir --mode=1777 /cache
ENV PATH=/app/.venv/bin:$PATH HOME=/cache THESAURUS_CACHE=/cache/thesaurus
WORKDIR /project
ENTRYPOINT ["thesaurus"]
CMD ["build"]
