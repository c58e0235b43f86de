#include "platform/gpumemory.h"

#include "core/base/text.h"
#include "platform/module.h"

#include <QMap>

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

#include <atomic>
#include <mutex>

#define PK_VULKAN(card, name) reinterpret_cast<PFN_##name>((card).resolve((card).instance, #name))

namespace pixkiln {
namespace {

constexpr auto handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT;

/// A card that is open in Vulkan. It stays so until the process ends.
struct Card {
    PFN_vkGetInstanceProcAddr resolve = nullptr;
    VkInstance instance = nullptr;
    VkDevice device = nullptr;
    uint32_t memoryType = 0;
};

Result<> check(VkResult result)
{
    if (result != VK_SUCCESS)
        return fail(Error::Kind::Unsupported, Text::tr("Vulkan failed with the code %1").arg(result));
    return {};
}

Result<VkPhysicalDevice> findCard(const Card &card, const QByteArray &gpu)
{
    std::array<VkPhysicalDevice, 32> all{};
    auto count = uint32_t(all.size());
    PK_CHECK(check(PK_VULKAN(card, vkEnumeratePhysicalDevices)(card.instance, &count, all.data())));
    for (uint32_t i = 0; i < count; ++i) {
        VkPhysicalDeviceIDProperties ids{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &ids};
        PK_VULKAN(card, vkGetPhysicalDeviceProperties2)(all.at(i), &properties);
        if (QByteArrayView(ids.deviceUUID, VK_UUID_SIZE) == gpu)
            return all.at(i);
    }
    return fail(Error::Kind::Unsupported, Text::tr("Vulkan does not offer this graphics card"));
}

Result<Card> openCard(const QByteArray &gpu)
{
    PK_TRY(entry, loadFunction("libvulkan.so.1", "vkGetInstanceProcAddr"));
    Card card{reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry)};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    PK_CHECK(check(PK_VULKAN(card, vkCreateInstance)(&instance, nullptr, &card.instance)));
    PK_TRY(physical, findCard(card, gpu));

    // A device must have a queue, though nothing is ever put in it.
    const float priority = 0;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const char *extension = VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME;
    const VkDeviceCreateInfo device{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = 1,
                                    .ppEnabledExtensionNames = &extension};
    PK_CHECK(check(PK_VULKAN(card, vkCreateDevice)(physical, &device, nullptr, &card.device)));

    VkPhysicalDeviceMemoryProperties memory{};
    PK_VULKAN(card, vkGetPhysicalDeviceMemoryProperties)(physical, &memory);
    // Vulkan promises that there is such a type.
    while (!(memory.memoryTypes[card.memoryType].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT))
        ++card.memoryType;
    return card;
}

Result<Card> cardFor(const QByteArray &gpu)
{
    static QMap<QByteArray, Result<Card>> cards;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    if (!cards.contains(gpu))
        cards.insert(gpu, openCard(gpu));
    return cards[gpu];
}

} // namespace

struct GpuMemory::Allocation {
    Card card;
    VkDeviceMemory memory{};
};

GpuMemory::GpuMemory(std::unique_ptr<Allocation> allocation, size_t size)
    : m_allocation(std::move(allocation)), m_size(size)
{
    static std::atomic<qint64> count = 0;
    m_id = ++count;
}

GpuMemory::~GpuMemory()
{
    PK_VULKAN(m_allocation->card, vkFreeMemory)(m_allocation->card.device, m_allocation->memory, nullptr);
}

Result<std::shared_ptr<GpuMemory>> GpuMemory::create(const QByteArray &gpu, size_t size)
{
    PK_TRY(card, cardFor(gpu));
    auto allocation = std::make_unique<Allocation>(Allocation{card});
    const VkExportMemoryAllocateInfo exported{VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, nullptr, handleType};
    const VkMemoryAllocateInfo wanted{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, size, card.memoryType};
    PK_CHECK(check(PK_VULKAN(card, vkAllocateMemory)(card.device, &wanted, nullptr, &allocation->memory)));
    return std::shared_ptr<GpuMemory>(new GpuMemory(std::move(allocation), size));
}

Result<Handle> GpuMemory::share() const
{
    const Card &card = m_allocation->card;
    const VkMemoryGetFdInfoKHR wanted{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, m_allocation->memory,
                                      handleType};
    int descriptor = -1;
    PK_CHECK(check(PK_VULKAN(card, vkGetMemoryFdKHR)(card.device, &wanted, &descriptor)));
    // Unlike the driver's handle, the copy is not inherited by child processes.
    return Handle::duplicate(Handle(descriptor).get());
}

} // namespace pixkiln
