FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/humanpar UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies have a layer of their own, which a change to the code leaves cached.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . ./
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home humanpar && install -d -o humanpar -g humanpar -m 700 /data
COPY --from=build /opt/humanpar /opt/humanpar
ENV PATH=/opt/humanpar/bin:$PATH HUMANPAR_HOME=/data HUMANPAR_ACCESS_LOG=true
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m CMD ["python", "-c", \
  "from http.client import HTTPConnection; server = HTTPConnection('127.0.0.1', 8000); \
  server.request('GET', '/readyz'); raise SystemExit(server.getresponse().status != 200)"]
CMD ["humanpar", "serve", "--host", "0.0.0.0", "--port", "8000", "--json"]
