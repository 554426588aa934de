#pragma once

// Carries a core's messages over NATS, and keeps its ground in JetStream. See docs/nats.md.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <dtc/core.hpp>
#include <dtc/settings.hpp>

namespace dtc::nats {

/// A region that is not `everywhere` touches at most so many zones.
inline constexpr std::int64_t max_zones = 256;

/// Given to the NATS client as it is. No error or report holds a password or a token.
struct Security {
  std::string user;
  std::string password;
  std::string token;
  std::string credentials_file;  ///< A user's JWT and seed.
  bool tls = false;              ///< Insists on TLS, as do a `tls://` server and any of the files below.
  std::string ca_file;           ///< PEM certificates to trust.
  std::string certificate_file;  ///< With the next, for a server that verifies its clients.
  std::string key_file;
};

struct LinkSettings {
  /// Tried in order. Once one answers, the rest of its cluster serves as well.
  std::vector<std::string> servers{"nats://127.0.0.1:4222"};
  std::string exercise =
      "default";  ///< Names the subjects and the bucket: 1 to 64 of A-Z, a-z, 0-9, - and _.
  Interest interest;
  bool store = true;  ///< Without it the link only carries messages, and needs no JetStream.
  int replicas =
      1;  ///< Of a bucket that the link has to create, up to 5. Three outlive the loss of a server.
  double timeout = 15;                 ///< s for which `open` waits for a cluster to elect its leaders.
  std::size_t max_queue = 32U << 20U;  ///< Bytes in each of the queues to send, receive, store and load.
  std::size_t loads_per_poll = 64;
  Save also_save;  ///< A second store, which gets each batch first, and all that comes from the bucket.
  Security security;
};

struct Progress {
  bool connected = false;
  bool loading = false;        ///< The bucket held ground of the region that the core has not yet been given.
  std::uint64_t unstored = 0;  ///< Entries that the core has saved, and the bucket has not yet acknowledged.
  std::uint64_t written = 0;   ///< Entries that changed the bucket.
  std::uint64_t loaded = 0;    ///< Entries given to the core.
  std::uint64_t dropped = 0;   ///< Messages, for want of a server or of room. The peers repair that.
  std::string trouble;         ///< Why the link is trying something again, if it is.
};

/// Joins a core to an exercise. The core may be moved; once it is destroyed, calls that need it fail with
/// `stale_id`. The thread that drives the core makes all calls, and none from a command. Only `open`,
/// `sync` and the destructor wait for a server.
class Link {
 public:
  /// Connects, opens or creates the bucket, and takes the core's `Send`, `Receive` and, to store, `Save`.
  /// `settings` must be the core's own. Destroy the core's last link first.
  static Result<Link> open(Core& core, const Settings& settings, const LinkSettings& options = {});

  Link(Link&& other) noexcept;
  Link& operator=(Link&& other) noexcept;
  /// Gives the commands back, and leaves `also_save` as the core's `Save`. To store all, `sync` first.
  ~Link();

  /// In place of `Core::set_interest`. The region grows to whole zones, and those that are new are loaded.
  Status set_interest(const Interest& interest);

  /// Gives the core the next entries from the bucket. Call it before each update. An entry that the core
  /// refuses is left out, and the first such error is returned.
  Status poll();

  /// Sends and saves all changes, and waits until the bucket holds them and the region is loaded. After
  /// `timeout` seconds it fails with `pending`, and says what is left; the link goes on trying.
  Status sync(double timeout);

  Progress progress() const;

 private:
  struct State;
  explicit Link(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace dtc::nats
