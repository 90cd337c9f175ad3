// A stand-in for libcuda, with the functions that the host code calls. It runs the kernels' source in the emulator.
//
// As on a GPU, work is deferred until the host waits for it, and new memory holds garbage. Variables:
//
//     STAND_IN_DEVICES=90,75    the compute capability of each device (default: 90)
//     STAND_IN_VERSION=11080    the driver's CUDA version (default: 12000)
//     STAND_IN_FREE_MIB=100     the free memory (default: 7500)
//     STAND_IN_REVERSED=1       runs blocks, warps and lanes in descending order
//     FAULT="name 100 3"        injects a fault at three opportunities, after 100 good ones
//     FAULT_FIRST_TILE=10       counts opportunities only once that many tiles have been started
//
// A fault's name is a driver function, which then fails, or one of the other names in this file.

#include "emulator.h"
#include "kernels.cu"

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

enum Status {
  SUCCESS = 0,
  OUT_OF_MEMORY = 2,
  NO_DEVICE = 100,
  INVALID_CONTEXT = 201,
  NOT_FOUND = 500,
  LAUNCH_FAILED = 719,
  SYSTEM_DRIVER_MISMATCH = 803,
};

struct Stream {
  std::vector<std::function<void()>> pending;
};

struct Event {
  Stream* stream = nullptr;
};

struct Function {
  const char* name;
  u32 block_size;
  // Copies the launch's parameters.
  std::function<std::function<void()>(void**)> bind;
};

template <class Arguments>
Function make_function(const char* name, u32 block_size, void (*kernel)(Buffers, Arguments)) {
  return {name, block_size, [=](void** parameters) {
            return [=, buffers = *(Buffers*)parameters[0], arguments = *(Arguments*)parameters[1]] {
              kernel(buffers, arguments);
            };
          }};
}

#define FUNCTION(kernel, block_size) make_function(#kernel, block_size, kernel)
const Function FUNCTIONS[] = {
    FUNCTION(extend_lists, 32 * EXTEND_WARPS),
    FUNCTION(count_with_alu, 32 * ALU_WARPS),
    FUNCTION(count_with_blocked_squares, 32 * ALU_WARPS),
    FUNCTION(count_with_tensor_cores, 32 * TENSOR_WARPS),
    FUNCTION(audit_table, REDUCTION_THREADS),
    FUNCTION(sum_products, REDUCTION_THREADS),
};

// Guards the emulator and the allocations.
std::mutex device_mutex;
std::map<void*, size_t> allocations;
size_t allocated_bytes;
std::string loaded_ptx;
std::set<u32> started_tiles;
std::atomic<size_t> started_tile_count;
std::atomic<bool> is_lost;
thread_local void* current_context;
thread_local Stream default_stream;

std::string get_variable(const char* name, const char* fallback) { return getenv(name) ? getenv(name) : fallback; }

std::vector<int> parse_numbers(const std::string& text) {
  std::vector<int> numbers;
  std::istringstream stream(text);
  for (int number; stream >> number && number >= 0; stream.ignore()) numbers.push_back(number);
  return numbers;
}

const std::vector<int> CAPABILITIES = parse_numbers(get_variable("STAND_IN_DEVICES", "90"));
const size_t FREE_BYTES = std::stoull(get_variable("STAND_IN_FREE_MIB", "7500")) << 20;
const size_t FAULT_FIRST_TILE = std::stoull(get_variable("FAULT_FIRST_TILE", "0"));
const bool IS_REVERSED = get_variable("STAND_IN_REVERSED", "0") == "1";

// Indices into CAPABILITIES. The real driver also stops at the first invalid entry.
std::vector<int> list_visible_devices() {
  std::vector<int> devices;
  for (int device : parse_numbers(get_variable("CUDA_VISIBLE_DEVICES", "0,1,2,3,4,5,6,7"))) {
    if (device >= int(CAPABILITIES.size())) break;
    devices.push_back(device);
  }
  return devices;
}

bool is_faulty(const std::string& name) {
  static const std::string fault = get_variable("FAULT", "none 0 0"), fault_name = fault.substr(0, fault.find(' '));
  static const std::vector<int> counts = parse_numbers(fault.substr(fault_name.size()));
  static std::atomic<int> opportunity_count;
  if (name != fault_name || started_tile_count < FAULT_FIRST_TILE) return false;
  const int opportunity = opportunity_count++;
  return opportunity >= counts[0] && opportunity - counts[0] < counts[1];
}

// A failure is sticky, as that of a lost device is.
Status check_context(const char* function) {
  if (is_faulty(function)) is_lost = true;
  return is_lost ? LAUNCH_FAILED : current_context ? SUCCESS : INVALID_CONTEXT;
}

Status enqueue(const char* function, Stream* stream, std::function<void()> work) {
  if (const Status status = check_context(function)) return status;
  (stream ? *stream : default_stream).pending.push_back(work);
  return SUCCESS;
}

Status synchronize(const char* function, Stream* stream) {
  const std::lock_guard lock(device_mutex);
  for (const auto& work : std::exchange((stream ? *stream : default_stream).pending, {}))
    if (!is_lost) work();
  return check_context(function);
}

void run_grid(const Function& function, uint2 grid, const std::function<void()>& kernel) {
  // A missing list would make the next kernel read out of bounds, which a GPU reports as a failed launch.
  const bool may_drop_block = grid.x * grid.y > 1 && function.name != std::string("extend_lists");
  const u32 block_count = grid.x * grid.y - (may_drop_block && is_faulty("dropped_block"));
  gridDim = grid;
  for (u32 index = 0; index < block_count; index++) {
    const u32 block = IS_REVERSED ? block_count - 1 - index : index;
    blockIdx = {block % grid.x, block / grid.x};
    emulator::run_block(function.block_size, IS_REVERSED, kernel);
  }
}

// Faults that change a launch's output and report nothing.
void corrupt_output(const Function& function, const Buffers& buffers, const ProductArguments& products) {
  const std::string name = function.name;
  if (name == "audit_table" && is_faulty("lost_addition")) buffers.results->checksum[0]++;
  if (name != "sum_products" || !is_faulty("wrong_products")) return;
  for (u32 set = 0; set < gridDim.x; set++) ((u32*)(buffers.results + 1))[4 * (products.sums + set)] += 12;
}

}  // namespace

extern "C" {

Status cuInit(u32) {
  return is_faulty(__func__) ? SYSTEM_DRIVER_MISMATCH : list_visible_devices().empty() ? NO_DEVICE : SUCCESS;
}

Status cuDriverGetVersion(int* version) {
  return *version = std::stoi(get_variable("STAND_IN_VERSION", "12000")), SUCCESS;
}

Status cuGetErrorString(Status status, const char** text) {
  return *text = status == OUT_OF_MEMORY ? "out of memory" : "stand-in failure", SUCCESS;
}

Status cuDeviceGetCount(int* count) { return *count = list_visible_devices().size(), SUCCESS; }

Status cuDeviceGet(int* device, int ordinal) { return *device = list_visible_devices().at(ordinal), SUCCESS; }

Status cuDeviceGetName(char* name, int len, int device) { return snprintf(name, len, "Stand-in %d", device), SUCCESS; }

Status cuDeviceGetAttribute(int* value, int attribute, int device) {
  enum { MULTIPROCESSORS = 16, PCI_BUS = 33, PCI_DEVICE = 34, PCI_DOMAIN = 50, MAJOR = 75, MINOR = 76, POOLS = 115 };
  const int capability = CAPABILITIES.at(device);
  const std::map<int, int> values{{MULTIPROCESSORS, 1},     {PCI_BUS, device + 1},    {PCI_DEVICE, 0}, {PCI_DOMAIN, 0},
                                  {MAJOR, capability / 10}, {MINOR, capability % 10}, {POOLS, 1}};
  return *value = values.at(attribute), SUCCESS;
}

Status cuDevicePrimaryCtxRetain(const void** context, int device) {
  return *context = &CAPABILITIES.at(device), SUCCESS;
}

Status cuDevicePrimaryCtxRelease_v2(int) { return SUCCESS; }

Status cuCtxGetCurrent(void** context) { return *context = current_context, SUCCESS; }

Status cuCtxSetCurrent(void* context) { return current_context = context, SUCCESS; }

Status cuModuleLoadData(const void** module, const char* ptx) {
  const std::lock_guard lock(device_mutex);
  loaded_ptx = ptx, *module = &loaded_ptx;
  return check_context(__func__);
}

Status cuModuleUnload(void*) { return SUCCESS; }

Status cuModuleGetFunction(const Function** found, void*, const char* name) {
  const std::lock_guard lock(device_mutex);
  for (const Function& function : FUNCTIONS)
    if (function.name == std::string(name) && loaded_ptx.find(".entry " + std::string(name) + "(") != std::string::npos)
      return *found = &function, SUCCESS;
  return NOT_FOUND;
}

Status cuFuncGetAttribute(int* value, int attribute, const Function* function) {
  enum { MAX_THREADS_PER_BLOCK = 0 };
  return *value = function->block_size, attribute == MAX_THREADS_PER_BLOCK ? SUCCESS : NOT_FOUND;
}

Status cuMemGetInfo_v2(size_t* free, size_t* total) {
  const std::lock_guard lock(device_mutex);
  *free = FREE_BYTES - allocated_bytes, *total = FREE_BYTES;
  return check_context(__func__);
}

Status cuMemAllocAsync(void** pointer, size_t bytes, Stream*) {
  const std::lock_guard lock(device_mutex);
  if (is_faulty(__func__) || allocated_bytes + bytes > FREE_BYTES) return OUT_OF_MEMORY;
  // Filling whole pools would take too long.
  *pointer = memset(malloc(bytes), 0xa5, std::min(bytes, size_t(4) << 20));
  allocations[*pointer] = bytes, allocated_bytes += bytes;
  return SUCCESS;
}

Status cuMemFreeAsync(void* pointer, Stream* stream) {
  const Status status = synchronize(__func__, stream);
  const std::lock_guard lock(device_mutex);
  allocated_bytes -= allocations.extract(pointer).mapped();
  return free(pointer), status;
}

Status cuMemHostAlloc(void** pointer, size_t bytes, u32) {
  if (is_faulty(__func__)) return OUT_OF_MEMORY;
  return *pointer = memset(malloc(bytes), 0xa5, bytes), SUCCESS;
}

Status cuMemFreeHost(void* pointer) { return free(pointer), SUCCESS; }

Status cuStreamCreate(Stream** stream, u32) { return *stream = new Stream, check_context(__func__); }

Status cuStreamDestroy_v2(Stream* stream) { return delete stream, SUCCESS; }

Status cuStreamSynchronize(Stream* stream) { return synchronize(__func__, stream); }

Status cuEventCreate(Event** event, u32) { return *event = new Event, check_context(__func__); }

Status cuEventDestroy_v2(Event* event) { return delete event, SUCCESS; }

Status cuEventRecord(Event* event, Stream* stream) { return event->stream = stream, check_context(__func__); }

Status cuEventSynchronize(Event* event) { return event->stream ? synchronize(__func__, event->stream) : SUCCESS; }

Status cuMemsetD8Async(void* target, unsigned char value, size_t bytes, Stream* stream) {
  return enqueue(__func__, stream, [=] { memset(target, value, bytes); });
}

Status cuMemcpyHtoDAsync_v2(void* target, const void* source, size_t bytes, Stream* stream) {
  return enqueue(__func__, stream, [=] { memcpy(target, source, is_faulty("dropped_upload") ? 0 : bytes); });
}

Status cuMemcpyDtoDAsync_v2(void* target, const void* source, size_t bytes, Stream* stream) {
  return enqueue(__func__, stream, [=] { memcpy(target, source, bytes); });
}

Status cuMemcpyDtoHAsync_v2(void* target, const void* source, size_t bytes, Stream* stream) {
  return enqueue(__func__, stream, [=] { memcpy(target, source, is_faulty("dropped_download") ? 0 : bytes); });
}

Status cuLaunchKernel(const Function* function, u32 grid_x, u32 grid_y, u32 grid_z, u32 block_x, u32 block_y,
                      u32 block_z, u32 shared_bytes, Stream* stream, void** parameters, void**) {
  if (!grid_x || !grid_y || grid_y > 65535 || grid_z != 1) emulator::fail("invalid grid size");
  if (block_x != function->block_size || block_y * block_z != 1 || shared_bytes) emulator::fail("invalid block size");
  if (is_faulty("late_out_of_memory")) return OUT_OF_MEMORY;
  const bool has_products = function->name == std::string("sum_products");
  const Buffers buffers = *(Buffers*)parameters[0];
  const ProductArguments products = has_products ? *(ProductArguments*)parameters[1] : ProductArguments{};
  const u32 tile = ((SequenceNumbers*)parameters[1])->tile;
  return enqueue(__func__, stream, [=, kernel = function->bind(parameters)] {
    started_tiles.insert(tile), started_tile_count = started_tiles.size();
    run_grid(*function, {grid_x, grid_y}, kernel);
    corrupt_output(*function, buffers, products);
  });
}

}  // extern "C"
