# From the project's root: docker build -f deploy/Dockerfile -t oncemore .
FROM debian:bookworm-slim AS build
COPY deploy/packages.sh /src/deploy/
RUN . /src/deploy/packages.sh && install_packages build package
COPY . /src
RUN cmake -S /src -B /build && cmake --build /build --target package --parallel "$(nproc)"

FROM debian:bookworm-slim
COPY --from=build /build/oncemore_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/oncemore_*.deb ca-certificates \
    && rm -rf /var/lib/apt/lists/* /tmp/oncemore_*.deb \
    && useradd --uid 7411 --home-dir /var/lib/oncemore oncemore \
    && install -d -m 700 -o oncemore -g oncemore /var/lib/oncemore
USER 7411:7411
ENV ONCEMORE_HOST=0.0.0.0 ONCEMORE_DB=/var/lib/oncemore/rooms.db
VOLUME /var/lib/oncemore
EXPOSE 7411
HEALTHCHECK CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/${ONCEMORE_PORT:-7411} && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && head -n 1 <&3 | grep -q ' 200 '"]
ENTRYPOINT ["oncemore"]
CMD ["serve"]
