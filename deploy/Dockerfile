# Build from the repository's root: docker build -f deploy/Dockerfile -t halyard .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp && npm install --global --prefix /opt/halyard /tmp/halyard-*.tgz

FROM node:24-bookworm-slim
COPY --from=build /opt/halyard /opt/halyard
RUN install -d -o node -g node /data
ENV PATH=/opt/halyard/bin:$PATH NODE_ENV=production HOST=0.0.0.0 PORT=4280 HALYARD_DATA_DIR=/data
# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 4280
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["halyard"]
CMD ["serve"]
