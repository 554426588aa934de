#include "tests/adapters/proxy/turnstile.hpp"

#include <doctest/doctest.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace dtc::test {
namespace {

constexpr int poll_milliseconds = 20;

sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(static_cast<std::uint16_t>(port)),
          .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

Turnstile::Turnstile(const Served& server) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in own = loopback(0);
  socklen_t size = sizeof own;
  REQUIRE(bind(listener_, reinterpret_cast<sockaddr*>(&own), size) == 0);
  REQUIRE(listen(listener_, 1) == 0);
  REQUIRE(getsockname(listener_, reinterpret_cast<sockaddr*>(&own), &size) == 0);
  address_ = "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
  const int server_port = std::stoi(server.address().substr(server.address().rfind(':') + 1));
  thread_ = std::thread(&Turnstile::relay, this, server_port);
}

Turnstile::~Turnstile() {
  is_closing_ = true;
  thread_.join();
  close(listener_);
}

void Turnstile::relay(int server_port) {
  for (pollfd door{listener_, POLLIN}; poll(&door, 1, poll_milliseconds) <= 0;) {
    if (is_closing_) return;
  }
  std::array<pollfd, 2> ends{
      {{accept(listener_, nullptr, nullptr), POLLIN}, {socket(AF_INET, SOCK_STREAM, 0), POLLIN}}};
  const int yes = 1;
  for (const pollfd& end : ends) setsockopt(end.fd, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  const sockaddr_in server = loopback(server_port);
  bool is_open = connect(ends[1].fd, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0;
  while (is_open && !is_closing_) {
    if (poll(ends.data(), ends.size(), poll_milliseconds) <= 0) continue;
    for (std::size_t i = 0; is_open && i < ends.size(); ++i)
      is_open = ends[i].revents == 0 || pass(ends[i].fd, ends[1 - i].fd);
  }
  for (const pollfd& end : ends) close(end.fd);
}

bool Turnstile::pass(int from, int to) {
  std::array<char, 16384> buffer;
  const ssize_t size = recv(from, buffer.data(), buffer.size(), 0);
  if (size <= 0) return false;
  bytes_ += static_cast<std::size_t>(size);
  return send(to, buffer.data(), static_cast<std::size_t>(size), MSG_NOSIGNAL) == size;
}

}  // namespace dtc::test
