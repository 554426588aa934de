#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

namespace dtc::proxy {

/// Gets the core that holds a server's ground, made from the first host's settings, to resume it and to set
/// `Save` and `Load`. A failure refuses that host.
DTC_COMMAND(OpenGround, "open ground", const Settings&, Core&);

/// Returns once all that the ground's `Save` took is durable. It runs for a host's `save`, and at the end.
DTC_COMMAND(Commit, "commit", const Settings&);

struct ServerSettings {
  /// Port 0 takes a free one. Any address but loopback needs a token and TLS.
  std::string address = "127.0.0.1:7350";
  std::string token;
  std::string certificate;  ///< PEM, with its chain. It turns TLS on.
  std::string private_key;  ///< PEM
  std::size_t max_hosts = 64;
  /// A stream that sends more in a second is made to wait.
  double max_message_rate = 20'000;
  double max_byte_rate = 256e6;
  /// Bytes of tiles, beyond which those of the server's own copy are left to `Load`.
  std::size_t memory_limit = StorageSettings{}.memory_limit;
  OpenGround open_ground;
  Commit commit;
  Log log;  ///< Hears of hosts that come and go, and of the server's errors. Any thread may call it.
};

/// Runs the cores of remote hosts, on threads of its own, and keeps them on one ground.
class Server {
 public:
  static Result<Server> start(const ServerSettings& settings = {});
  Server(Server&& other) noexcept;
  Server& operator=(Server&& other) noexcept;
  ~Server();

  /// With the port that it took.
  std::string address() const;
  /// Drops the hosts, and commits the ground if there is a command for that. So does the destructor.
  Status stop();

 private:
  class Running;
  explicit Server(std::unique_ptr<Running> running);

  std::unique_ptr<Running> running_;
};

}  // namespace dtc::proxy
