# deploy/compose.yaml builds this. docs/internet.md describes it.

# Installing bundles the web client, which needs tools that the server does not.
FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY scripts/build_hook.py scripts/
COPY web web
COPY src src
RUN python -m venv /opt/avalon \
    && /opt/avalon/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres,llm]"

FROM python:3.13-slim
COPY --from=build /opt/avalon /opt/avalon
RUN useradd --uid 10001 --create-home --home-dir /var/lib/avalon avalon
USER 10001
ENV PATH=/opt/avalon/bin:$PATH \
    AVALON_DATABASE=/var/lib/avalon/avalon.db \
    AVALON_LOG_FORMAT=json \
    AVALON_LOG_LEVEL=info
VOLUME /var/lib/avalon
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["avalon", "serve"]
