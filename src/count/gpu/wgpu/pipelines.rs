//! The WGSL kernels, each compiled on first use.

use crate::count::forms::LANES;
use crate::count::gpu::device::{Kernel, PairMethod};
use crate::count::gpu::layout::{self, Node, ProductArguments, Slot};
use crate::count::tile::WEIGHT_SCALE;
use std::sync::OnceLock;
use wgpu::{BindGroupLayout, ComputePipeline, Device, PipelineLayout};

/// The tile, the batch, the results, the pool and the tables.
pub const BINDING_COUNT: usize = 5;
const READ_ONLY_BINDING_COUNT: u32 = 2;
pub const MAX_ARGUMENT_BYTES: usize = size_of::<ProductArguments>();

pub struct Pipelines {
    pub bind_group_layout: BindGroupLayout,
    layout: PipelineLayout,
    extend: OnceLock<ComputePipeline>,
    count: OnceLock<ComputePipeline>,
    count_with_blocked_squares: OnceLock<ComputePipeline>,
    audit: OnceLock<ComputePipeline>,
    sum_products: OnceLock<ComputePipeline>,
}

impl Pipelines {
    pub fn new(device: &Device) -> Pipelines {
        let make_entry = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: binding < READ_ONLY_BINDING_COUNT },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let entries: Vec<_> = (0..BINDING_COUNT as u32).map(make_entry).collect();
        let bind_group_layout = device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&bind_group_layout)],
            immediate_size: MAX_ARGUMENT_BYTES as u32,
        });
        let [extend, count, count_with_blocked_squares, audit, sum_products] = Default::default();
        Pipelines {
            bind_group_layout,
            layout,
            extend,
            count,
            count_with_blocked_squares,
            audit,
            sum_products,
        }
    }

    pub fn get_or_compile(&self, device: &Device, kernel: &Kernel) -> &ComputePipeline {
        let (lists, count) = (include_str!("lists.wgsl"), include_str!("count.wgsl"));
        let (pipeline, sources): (_, &[&str]) = match kernel {
            Kernel::Extend { .. } => (&self.extend, &[lists, include_str!("extend.wgsl")]),
            Kernel::Count { method: PairMethod::AluWithBlockedSquares, .. } => {
                (&self.count_with_blocked_squares, &["const HAS_BLOCKED_SQUARES = true;\n", lists, count])
            }
            Kernel::Count { .. } => (&self.count, &["const HAS_BLOCKED_SQUARES = false;\n", lists, count]),
            Kernel::Audit(_) => (&self.audit, &[include_str!("audit.wgsl")]),
            Kernel::SumProducts { .. } => (&self.sum_products, &[include_str!("products.wgsl")]),
        };
        pipeline.get_or_init(|| {
            let source = format_constants() + include_str!("common.wgsl") + &sources.concat();
            // This keeps wgpu's checks on every index.
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            });
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                module: &module,
                entry_point: None,
                // A short list would take longer to clear its arrays than to use them.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        })
    }
}

fn format_constants() -> String {
    let constants = [
        ("AUDIT_BLOCK_LEN", layout::AUDIT_BLOCK_LEN as u32),
        ("COUNTER_SLOTS", layout::COUNTER_SLOTS as u32),
        ("COUNT_OVERFLOW", layout::COUNT_OVERFLOW),
        ("DIAGONAL_COUNT", layout::DIAGONAL_COUNT as u32),
        ("LOOP_TRUNCATED", layout::LOOP_TRUNCATED),
        ("MAX_CLIQUE_SIZE", layout::MAX_CLIQUE_SIZE as u32),
        ("NODE_WORDS", size_of::<Node>() as u32 / 4),
        ("NO_COLUMN", layout::NO_COLUMN),
        ("SEGMENT_LEN", layout::SEGMENT_LEN as u32),
        ("SLOT_WORDS", size_of::<Slot>() as u32 / 4),
        ("STALE_INPUT", layout::STALE_INPUT),
        ("TABLE_LANES", LANES as u32),
        ("WARP_SIZE", layout::WARP_SIZE as u32),
        ("WEIGHT_SCALE", WEIGHT_SCALE as u32),
    ];
    constants.map(|(name, value)| format!("const {name} = {value}u;\n")).concat()
}
