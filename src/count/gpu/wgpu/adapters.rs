//! Lists the devices that Vulkan or Metal offers.

use super::WgpuDevice;
use crate::count::gpu::device::{Candidate, DeviceKind};
use std::collections::HashSet;
use wgpu::{Adapter, AdapterInfo, Backends, DeviceType};

const NVIDIA_VENDOR_ID: u32 = 0x10de;

/// From the best kind down. `may_use_nvidia_gpu` receives a PCI address, which is empty if unknown.
pub fn list_devices(may_use_nvidia_gpu: impl Fn(&str) -> bool) -> Vec<Candidate> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: Backends::VULKAN | Backends::METAL,
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    adapters.sort_by_key(|adapter| get_kind(&adapter.get_info()));
    // A device is listed once for each driver file that knows it.
    let mut seen = HashSet::new();
    adapters.retain(|adapter| {
        let info = adapter.get_info();
        (info.vendor != NVIDIA_VENDOR_ID || may_use_nvidia_gpu(&info.device_pci_bus_id))
            && get_identity(info).is_none_or(|identity| seen.insert(identity))
    });
    adapters.into_iter().map(to_candidate).collect()
}

fn to_candidate(adapter: Adapter) -> Candidate {
    let info = adapter.get_info();
    let kind = get_kind(&info);
    let note = if kind == DeviceKind::Software { ", a software device" } else { "" };
    let open = move |n| Ok(Box::new(WgpuDevice::open(&adapter, kind, n)?) as _);
    Candidate { description: format!("{}{note}", info.name), kind, open: Box::new(open) }
}

fn get_kind(info: &AdapterInfo) -> DeviceKind {
    match info.device_type {
        DeviceType::DiscreteGpu => DeviceKind::Discrete,
        DeviceType::VirtualGpu => DeviceKind::Virtual,
        DeviceType::IntegratedGpu => DeviceKind::Integrated,
        DeviceType::Other => DeviceKind::Other,
        DeviceType::Cpu => DeviceKind::Software,
    }
}

/// A key that no other device has. A GPU's name is not enough, as a machine can have several of one model.
fn get_identity(info: AdapterInfo) -> Option<String> {
    let identity = if info.device_type == DeviceType::Cpu { info.name } else { info.device_pci_bus_id };
    Some(identity).filter(|identity| !identity.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gpus_are_identified_by_pci_address_and_not_by_name() {
        let identify = |name: &str, address: &str| {
            let info = AdapterInfo::new(DeviceType::DiscreteGpu, wgpu::Backend::Vulkan);
            get_identity(AdapterInfo { name: name.into(), device_pci_bus_id: address.into(), ..info })
        };
        assert_eq!(
            identify("Radeon", "0000:01:00.0").unwrap(),
            identify("Radeon (RADV)", "0000:01:00.0").unwrap()
        );
        assert_ne!(identify("Radeon", "0000:01:00.0"), identify("Radeon", "0000:02:00.0"));
        assert_eq!(identify("Radeon", ""), None);
    }
}
