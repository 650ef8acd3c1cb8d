FROM python:3.12-slim AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/humanpar uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.12-slim
RUN useradd --create-home humanpar && install -d -o humanpar -m 700 /data
COPY --from=build /opt/humanpar /opt/humanpar
ENV PATH=/opt/humanpar/bin:$PATH HUMANPAR_HOME=/data
USER humanpar
VOLUME /data
EXPOSE 8000
CMD ["humanpar", "serve", "--host", "0.0.0.0"]
