/* Two cores share their ground over the host's own UDP sockets, on loopback. Each makes a crater. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <dtc/dtc.h>

typedef struct Peer {
  dtc_core* core;
  int socket;
  struct sockaddr_in address;
  char buffer[DTC_MAX_MESSAGE_SIZE];
} Peer;

static void check(dtc_status status) {
  if (status == DTC_OK) return;
  fprintf(stderr, "%s\n", dtc_last_error());
  exit(EXIT_FAILURE);
}

/* Of a call on a socket that never waits. */
static dtc_status outcome(ssize_t result) {
  return result >= 0 || errno == EAGAIN ? DTC_OK : dtc_fail(DTC_COMMAND_FAILED, strerror(errno));
}

static dtc_status send_message(void* context, const void* message, size_t size, const dtc_address* address) {
  const Peer* peer = context;
  (void)address; /* Everybody gets everything. */
  return outcome(send(peer->socket, message, size, 0));
}

static dtc_status receive_message(void* context, dtc_byte_list* message) {
  Peer* peer = context;
  const ssize_t size = recv(peer->socket, peer->buffer, sizeof peer->buffer, 0);
  return size > 0 ? dtc_append_bytes(message, peer->buffer, (size_t)size) : outcome(size);
}

static void open_socket(Peer* peer) {
  socklen_t size = sizeof peer->address;
  peer->address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  peer->socket = socket(AF_INET, SOCK_DGRAM, 0);
  check(outcome(peer->socket));
  check(outcome(fcntl(peer->socket, F_SETFL, O_NONBLOCK)));
  check(outcome(bind(peer->socket, (struct sockaddr*)&peer->address, size)));
  check(outcome(getsockname(peer->socket, (struct sockaddr*)&peer->address, &size)));
}

static void join(Peer* peer, const char* name) {
  dtc_network_settings network;
  check(dtc_default_network_settings(&network, sizeof network));
  network.exercise = 7;
  network.name = name;
  dtc_settings settings;
  check(dtc_default_settings(&settings, sizeof settings));
  settings.terrain_name = "range-7";
  settings.network = &network;

  check(dtc_create(&settings, &peer->core));
  check(dtc_set_send(peer->core, send_message, peer));
  check(dtc_set_receive(peer->core, receive_message, peer));
}

static dtc_status count_agreed(void* count, const dtc_peer* other) {
  if (other->agreement == DTC_AGREEMENT_AGREED) ++*(int*)count;
  return DTC_OK;
}

int main(void) {
  static Peer peers[2];
  for (int i = 0; i < 2; ++i) open_socket(&peers[i]);
  for (int i = 0; i < 2; ++i) {
    check(outcome(connect(peers[i].socket, (struct sockaddr*)&peers[1 - i].address, sizeof peers->address)));
    join(&peers[i], i == 0 ? "alpha" : "bravo");
    check(dtc_detonate(peers[i].core, &(dtc_explosion){sizeof(dtc_explosion), {20.0 * i, 0}, 1, 0}));
  }

  for (int frame = 0; frame < 1200; ++frame) {
    for (int i = 0; i < 2; ++i) check(dtc_update(peers[i].core, 1.0 / 60));
  }

  int agreed = 0;
  for (int i = 0; i < 2; ++i) {
    double height;
    check(dtc_height(peers[i].core, (dtc_vec2){20.0 * (1 - i), 0}, &height));
    printf("the other's crater is %.0f mm deep\n", -height * 1e3);
    check(dtc_peers(peers[i].core, count_agreed, &agreed));
    dtc_destroy(peers[i].core);
    close(peers[i].socket);
  }
  printf("%d of 2 agree\n", agreed);
  return agreed == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
