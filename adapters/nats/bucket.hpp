#pragma once

#include "adapters/nats/byte_queue.hpp"
#include "adapters/nats/connection.hpp"

namespace dtc::nats {

struct Value {
  Bytes data;                  ///< Empty if the key is absent or deleted.
  std::uint64_t revision = 0;  ///< Its place in the bucket's stream; zero if it was never written.
};

/// A JetStream key-value bucket. Its calls wait for the server, and any thread may make them.
/// They go to the bucket's stream, as the client's own calls for keys read from replicas that may lag, and do
/// not tell a lost race from a failure.
class Bucket {
 public:
  /// Creates the bucket if there is none, and refuses one that was made for another `world`.
  static Result<Bucket> open(natsConnection* connection, const std::string& name, const std::string& world,
                             const LinkSettings& options);

  /// For a pattern, the value that was written last.
  Result<Value> get(const std::string& key) const;
  /// Writes unless the key has changed since that revision, and says whether it did.
  Result<bool> replace(const std::string& key, std::span<const std::byte> data, std::uint64_t revision) const;
  /// If so, `replace` may let two writers through at once, as nats-server 2.9.10 does.
  bool is_replicated() const { return is_replicated_; }
  /// Writes nothing of note. Once any write is acknowledged, those that were under way before it can be read.
  Status fence() const;

  natsConnection* connection() const { return connection_; }
  jsCtx* context() const { return context_.get(); }
  const std::string& name() const { return name_; }
  std::string stream() const { return "KV_" + name_; }
  std::string subject(const std::string& key) const { return "$KV." + name_ + "." + key; }

 private:
  Bucket() = default;
  /// Gives the world that the bucket is for. Fails with `pending` if that may only be a matter of time.
  Result<std::string> claim(const std::string& world, int replicas);

  natsConnection* connection_ = nullptr;
  Handle<jsCtx, jsCtx_Destroy> context_;
  std::string name_;
  bool is_replicated_ = false;
};

}  // namespace dtc::nats
