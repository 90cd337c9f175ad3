//! Finds the machine's GPUs, and selects those to count on.

use super::cuda;
use super::device::{Candidate, DeviceKind, PairMethod};
use crate::common::{Error, Result};

/// Selects other kernels than the default ones for NVIDIA GPUs, to compare their speeds.
const KERNELS_VARIABLE: &str = "QUEENS_GPU_KERNELS";

pub struct Selection {
    /// Each with its name, which has its number.
    pub devices: Vec<(String, Candidate)>,
    pub warnings: Vec<String>,
}

/// Selects the devices with the given `numbers`, or if there are none, all of the best kind.
/// CUDA devices come first, in the order of their ordinals.
pub fn select_devices(numbers: &[usize]) -> Result<Selection> {
    let cuda_method = get_cuda_pair_method()?;
    let (visible, mut problems) = match cuda::list_devices() {
        Ok(visible) => (visible, Vec::new()),
        Err(reason) => (Vec::new(), vec![reason]),
    };
    problems.extend(visible.iter().filter_map(|info| info.check_support().err()));
    let (on_cuda, others): (Vec<_>, Vec<_>) =
        visible.iter().partition(|info| cuda_method.is_some() && info.check_support().is_ok());
    let mut candidates: Vec<_> =
        on_cuda.iter().filter_map(|info| Some(info.to_candidate(cuda_method?))).collect();

    // Vulkan ignores CUDA_VISIBLE_DEVICES, and lists the GPUs that CUDA has as well.
    let are_all_nvidia_gpus_free = on_cuda.is_empty() && std::env::var_os("CUDA_VISIBLE_DEVICES").is_none();
    let may_use_nvidia_gpu = |pci_address: &str| {
        are_all_nvidia_gpus_free || others.iter().any(|info| info.has_pci_address(pci_address))
    };
    candidates.extend(list_portable_devices(may_use_nvidia_gpu));

    let best_kind = candidates.first().map(|candidate| candidate.kind);
    // A software device is far slower than the CPU's own join, and would waste a rented machine.
    if best_kind.is_none() || numbers.is_empty() && best_kind == Some(DeviceKind::Software) {
        let make_error = |reason| Error::Gpu { name: "CUDA".to_owned(), reason };
        return Err(problems.into_iter().next().map_or(Error::NoGpu, make_error));
    }
    let add_name = |(number, candidate): (usize, Candidate)| {
        (number, (format!("GPU {number} ({})", candidate.description), candidate))
    };
    let named: Vec<_> = candidates.into_iter().enumerate().map(add_name).collect();
    if let Some(&number) = numbers.iter().find(|&&number| number >= named.len()) {
        let names: Vec<_> = named.iter().map(|(_, (name, _))| name.as_str()).collect();
        return Err(Error::UnknownGpu { number, known: names.join(", ") });
    }
    let selected = named.into_iter().filter(|(number, (_, candidate))| {
        if numbers.is_empty() { Some(candidate.kind) == best_kind } else { numbers.contains(number) }
    });
    Ok(Selection {
        devices: selected.map(|(_, device)| device).collect(),
        warnings: problems.iter().map(|reason| format!("not using CUDA: {reason}")).collect(),
    })
}

/// Returns `None` if no device is to be opened through CUDA.
fn get_cuda_pair_method() -> Result<Option<PairMethod>> {
    let value = std::env::var_os(KERNELS_VARIABLE).unwrap_or_default();
    match value.to_ascii_lowercase().to_str() {
        Some("" | "cuda") => Ok(Some(PairMethod::Alu)),
        Some("tensor") => Ok(Some(PairMethod::Tensor)),
        Some("wgpu") if cfg!(feature = "gpu") => Ok(None),
        Some("wgpu") => Err(Error::BuiltWithoutGpu),
        _ => Err(Error::Gpu {
            name: "GPU selection".to_owned(),
            reason: format!("{KERNELS_VARIABLE} is {value:?}, expected cuda, tensor or wgpu"),
        }),
    }
}

#[cfg(feature = "gpu")]
use super::wgpu::list_devices as list_portable_devices;

#[cfg(not(feature = "gpu"))]
fn list_portable_devices(_may_use_nvidia_gpu: impl Fn(&str) -> bool) -> Vec<Candidate> {
    Vec::new()
}
