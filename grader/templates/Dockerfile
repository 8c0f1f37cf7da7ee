FROM debian:13
COPY .ci /tmp/ci
RUN sh /tmp/ci/install-pathgrade \
    && apt-get install -y -qq --no-install-recommends clangd gdb git \
    && useradd --create-home --shell /bin/bash student
