#include "adapters/nats/bucket.hpp"

#include <algorithm>

#include "adapters/nats/worker.hpp"
#include "services/base/text.hpp"

namespace dtc::nats {
namespace {

Error for_now(const Error& error) {
  return {ErrorCode::pending, error.message};
}

/// Makes another's text fit for a message.
std::string shown(std::string text) {
  text.resize(std::min<std::size_t>(text.size(), 400));
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, '?');
  return text;
}

}  // namespace

Result<Bucket> Bucket::open(natsConnection* connection, const std::string& name, const std::string& world,
                            const LinkSettings& options) {
  Bucket bucket;
  bucket.connection_ = connection;
  bucket.name_ = name;
  jsOptions settings;
  jsOptions_Init(&settings);
  settings.Wait = patience;
  const natsStatus status = natsConnection_JetStream(Into(bucket.context_), connection, &settings);
  if (status != NATS_OK) return failure("use JetStream", status);

  const auto deadline = after(options.timeout);
  Result<std::string> found = bucket.claim(world, options.replicas);
  while (found.is(ErrorCode::pending) && Time::now() < deadline) {
    std::this_thread::sleep_for(retry_pause);
    found = bucket.claim(world, options.replicas);
  }
  if (!found) return Error{ErrorCode::command_failed, found.error().message};
  if (*found == world) return bucket;
  return fail(ErrorCode::bad_file, {"the bucket ", name, " is for ", shown(*found), "; but this core has ",
                                    shown(world), ". Name another exercise, or delete the bucket"});
}

Result<std::string> Bucket::claim(const std::string& world, int replicas) {
  Handle<jsAccountInfo, jsAccountInfo_Destroy> account;
  jsErrCode code{};
  natsStatus status = js_GetAccountInfo(Into(account), context(), nullptr, &code);
  if (status == NATS_NO_RESPONDERS || code == JSNotEnabledErr || code == JSNotEnabledForAccountErr) {
    return fail(
        ErrorCode::command_failed,
        {"the NATS server has no JetStream for this account: start it with -js, or turn `store` off"});
  }
  if (status != NATS_OK) return for_now(failure("reach JetStream", status));

  Handle<kvStore, kvStore_Destroy> store;
  status = js_KeyValue(Into(store), context(), name_.c_str());
  if (status == NATS_NOT_FOUND) {
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = name_.c_str();
    config.Replicas = replicas;
    status = js_CreateKeyValue(Into(store), context(), &config);
  }
  if (status != NATS_OK) {
    const Error error = failure("open the bucket " + name_, status);
    // The client gives no code here. A lone server will never have replicas; a cluster may be forming.
    return error.message.find("non-clustered") == std::string::npos ? for_now(error) : error;
  }

  Handle<jsStreamInfo, jsStreamInfo_Destroy> about;
  status = js_GetStreamInfo(Into(about), context(), stream().c_str(), nullptr, nullptr);
  if (status != NATS_OK) return for_now(failure("ask about the bucket " + name_, status));
  is_replicated_ = about->Config->Replicas > 1;

  const Result<Value> value = get("world");
  if (!value) return for_now(value.error());
  if (!value->data.empty())
    return std::string(reinterpret_cast<const char*>(value->data.data()), value->data.size());
  const Result<bool> written = replace("world", std::as_bytes(std::span(world)), value->revision);
  if (!written) return for_now(written.error());
  if (!*written) return fail(ErrorCode::pending, {"another core is setting up the bucket ", name_});
  return world;
}

Result<Value> Bucket::get(const std::string& key) const {
  Message message;
  jsErrCode code{};
  const natsStatus status =
      js_GetLastMsg(Into(message), context(), stream().c_str(), subject(key).c_str(), nullptr, &code);
  if (code == JSNoMessageFoundErr) return Value{};
  if (status != NATS_OK) return failure("read " + key + " from the bucket " + name_, status);
  const std::span data = data_of(message.get());
  return Value{{data.begin(), data.end()}, natsMsg_GetSequence(message.get())};
}

Result<bool> Bucket::replace(const std::string& key, std::span<const std::byte> data,
                             std::uint64_t revision) const {
  jsPubOptions expect;
  jsPubOptions_Init(&expect);
  expect.ExpectLastSubjectSeq = revision;
  expect.ExpectNoMessage = revision == 0;
  jsErrCode code{};
  const natsStatus status = js_Publish(nullptr, context(), subject(key).c_str(), data.data(),
                                       static_cast<int>(data.size()), &expect, &code);
  if (code == JSStreamWrongLastSequenceErr) return false;
  if (status != NATS_OK) return failure("write " + key + " to the bucket " + name_, status);
  return true;
}

Status Bucket::fence() const {
  const natsStatus status = js_Publish(nullptr, context(), subject("fence").c_str(), "", 0, nullptr, nullptr);
  if (status != NATS_OK) return failure("write to the bucket " + name_, status);
  return {};
}

}  // namespace dtc::nats
