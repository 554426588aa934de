#pragma once

#include <atomic>
#include <cstddef>
#include <string>
#include <thread>

#include "tests/adapters/proxy/served.hpp"

namespace dtc::test {

/// Stands between one host and a server, on a free port of loopback, and counts the bytes both ways.
class Turnstile {
 public:
  explicit Turnstile(const Served& server);
  Turnstile(const Turnstile&) = delete;
  Turnstile& operator=(const Turnstile&) = delete;
  ~Turnstile();

  const std::string& address() const { return address_; }
  std::size_t bytes() const { return bytes_; }

 private:
  void relay(int server_port);
  bool pass(int from, int to);

  int listener_;
  std::string address_;
  std::atomic<std::size_t> bytes_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::thread thread_;
};

}  // namespace dtc::test
