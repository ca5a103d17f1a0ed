// Written by export.py.
module attributes {mhlo.num_partitions = 1 : i32} {
  util.global private @p0 = #flow.parameter.named<"model.embed_tokens.weight"> : tensor<49152x576xbf16>
  util.global private @p1 = #flow.parameter.named<"model.layers.0.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p2 = #flow.parameter.named<"model.layers.0.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p3 = #flow.parameter.named<"model.layers.0.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p4 = #flow.parameter.named<"model.layers.0.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p5 = #flow.parameter.named<"model.layers.0.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p6 = #flow.parameter.named<"model.layers.0.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p7 = #flow.parameter.named<"model.layers.0.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p8 = #flow.parameter.named<"model.layers.0.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p9 = #flow.parameter.named<"model.layers.0.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p10 = #flow.parameter.named<"model.layers.1.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p11 = #flow.parameter.named<"model.layers.1.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p12 = #flow.parameter.named<"model.layers.1.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p13 = #flow.parameter.named<"model.layers.1.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p14 = #flow.parameter.named<"model.layers.1.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p15 = #flow.parameter.named<"model.layers.1.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p16 = #flow.parameter.named<"model.layers.1.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p17 = #flow.parameter.named<"model.layers.1.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p18 = #flow.parameter.named<"model.layers.1.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p19 = #flow.parameter.named<"model.layers.2.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p20 = #flow.parameter.named<"model.layers.2.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p21 = #flow.parameter.named<"model.layers.2.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p22 = #flow.parameter.named<"model.layers.2.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p23 = #flow.parameter.named<"model.layers.2.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p24 = #flow.parameter.named<"model.layers.2.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p25 = #flow.parameter.named<"model.layers.2.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p26 = #flow.parameter.named<"model.layers.2.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p27 = #flow.parameter.named<"model.layers.2.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p28 = #flow.parameter.named<"model.layers.3.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p29 = #flow.parameter.named<"model.layers.3.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p30 = #flow.parameter.named<"model.layers.3.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p31 = #flow.parameter.named<"model.layers.3.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p32 = #flow.parameter.named<"model.layers.3.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p33 = #flow.parameter.named<"model.layers.3.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p34 = #flow.parameter.named<"model.layers.3.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p35 = #flow.parameter.named<"model.layers.3.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p36 = #flow.parameter.named<"model.layers.3.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p37 = #flow.parameter.named<"model.layers.4.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p38 = #flow.parameter.named<"model.layers.4.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p39 = #flow.parameter.named<"model.layers.4.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p40 = #flow.parameter.named<"model.layers.4.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p41 = #flow.parameter.named<"model.layers.4.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p42 = #flow.parameter.named<"model.layers.4.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p43 = #flow.parameter.named<"model.layers.4.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p44 = #flow.parameter.named<"model.layers.4.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p45 = #flow.parameter.named<"model.layers.4.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p46 = #flow.parameter.named<"model.layers.5.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p47 = #flow.parameter.named<"model.layers.5.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p48 = #flow.parameter.named<"model.layers.5.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p49 = #flow.parameter.named<"model.layers.5.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p50 = #flow.parameter.named<"model.layers.5.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p51 = #flow.parameter.named<"model.layers.5.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p52 = #flow.parameter.named<"model.layers.5.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p53 = #flow.parameter.named<"model.layers.5.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p54 = #flow.parameter.named<"model.layers.5.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p55 = #flow.parameter.named<"model.layers.6.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p56 = #flow.parameter.named<"model.layers.6.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p57 = #flow.parameter.named<"model.layers.6.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p58 = #flow.parameter.named<"model.layers.6.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p59 = #flow.parameter.named<"model.layers.6.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p60 = #flow.parameter.named<"model.layers.6.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p61 = #flow.parameter.named<"model.layers.6.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p62 = #flow.parameter.named<"model.layers.6.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p63 = #flow.parameter.named<"model.layers.6.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p64 = #flow.parameter.named<"model.layers.7.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p65 = #flow.parameter.named<"model.layers.7.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p66 = #flow.parameter.named<"model.layers.7.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p67 = #flow.parameter.named<"model.layers.7.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p68 = #flow.parameter.named<"model.layers.7.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p69 = #flow.parameter.named<"model.layers.7.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p70 = #flow.parameter.named<"model.layers.7.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p71 = #flow.parameter.named<"model.layers.7.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p72 = #flow.parameter.named<"model.layers.7.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p73 = #flow.parameter.named<"model.layers.8.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p74 = #flow.parameter.named<"model.layers.8.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p75 = #flow.parameter.named<"model.layers.8.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p76 = #flow.parameter.named<"model.layers.8.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p77 = #flow.parameter.named<"model.layers.8.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p78 = #flow.parameter.named<"model.layers.8.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p79 = #flow.parameter.named<"model.layers.8.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p80 = #flow.parameter.named<"model.layers.8.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p81 = #flow.parameter.named<"model.layers.8.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p82 = #flow.parameter.named<"model.layers.9.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p83 = #flow.parameter.named<"model.layers.9.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p84 = #flow.parameter.named<"model.layers.9.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p85 = #flow.parameter.named<"model.layers.9.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p86 = #flow.parameter.named<"model.layers.9.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p87 = #flow.parameter.named<"model.layers.9.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p88 = #flow.parameter.named<"model.layers.9.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p89 = #flow.parameter.named<"model.layers.9.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p90 = #flow.parameter.named<"model.layers.9.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p91 = #flow.parameter.named<"model.layers.10.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p92 = #flow.parameter.named<"model.layers.10.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p93 = #flow.parameter.named<"model.layers.10.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p94 = #flow.parameter.named<"model.layers.10.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p95 = #flow.parameter.named<"model.layers.10.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p96 = #flow.parameter.named<"model.layers.10.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p97 = #flow.parameter.named<"model.layers.10.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p98 = #flow.parameter.named<"model.layers.10.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p99 = #flow.parameter.named<"model.layers.10.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p100 = #flow.parameter.named<"model.layers.11.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p101 = #flow.parameter.named<"model.layers.11.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p102 = #flow.parameter.named<"model.layers.11.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p103 = #flow.parameter.named<"model.layers.11.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p104 = #flow.parameter.named<"model.layers.11.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p105 = #flow.parameter.named<"model.layers.11.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p106 = #flow.parameter.named<"model.layers.11.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p107 = #flow.parameter.named<"model.layers.11.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p108 = #flow.parameter.named<"model.layers.11.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p109 = #flow.parameter.named<"model.layers.12.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p110 = #flow.parameter.named<"model.layers.12.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p111 = #flow.parameter.named<"model.layers.12.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p112 = #flow.parameter.named<"model.layers.12.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p113 = #flow.parameter.named<"model.layers.12.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p114 = #flow.parameter.named<"model.layers.12.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p115 = #flow.parameter.named<"model.layers.12.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p116 = #flow.parameter.named<"model.layers.12.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p117 = #flow.parameter.named<"model.layers.12.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p118 = #flow.parameter.named<"model.layers.13.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p119 = #flow.parameter.named<"model.layers.13.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p120 = #flow.parameter.named<"model.layers.13.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p121 = #flow.parameter.named<"model.layers.13.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p122 = #flow.parameter.named<"model.layers.13.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p123 = #flow.parameter.named<"model.layers.13.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p124 = #flow.parameter.named<"model.layers.13.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p125 = #flow.parameter.named<"model.layers.13.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p126 = #flow.parameter.named<"model.layers.13.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p127 = #flow.parameter.named<"model.layers.14.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p128 = #flow.parameter.named<"model.layers.14.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p129 = #flow.parameter.named<"model.layers.14.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p130 = #flow.parameter.named<"model.layers.14.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p131 = #flow.parameter.named<"model.layers.14.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p132 = #flow.parameter.named<"model.layers.14.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p133 = #flow.parameter.named<"model.layers.14.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p134 = #flow.parameter.named<"model.layers.14.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p135 = #flow.parameter.named<"model.layers.14.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p136 = #flow.parameter.named<"model.layers.15.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p137 = #flow.parameter.named<"model.layers.15.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p138 = #flow.parameter.named<"model.layers.15.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p139 = #flow.parameter.named<"model.layers.15.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p140 = #flow.parameter.named<"model.layers.15.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p141 = #flow.parameter.named<"model.layers.15.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p142 = #flow.parameter.named<"model.layers.15.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p143 = #flow.parameter.named<"model.layers.15.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p144 = #flow.parameter.named<"model.layers.15.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p145 = #flow.parameter.named<"model.layers.16.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p146 = #flow.parameter.named<"model.layers.16.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p147 = #flow.parameter.named<"model.layers.16.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p148 = #flow.parameter.named<"model.layers.16.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p149 = #flow.parameter.named<"model.layers.16.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p150 = #flow.parameter.named<"model.layers.16.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p151 = #flow.parameter.named<"model.layers.16.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p152 = #flow.parameter.named<"model.layers.16.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p153 = #flow.parameter.named<"model.layers.16.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p154 = #flow.parameter.named<"model.layers.17.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p155 = #flow.parameter.named<"model.layers.17.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p156 = #flow.parameter.named<"model.layers.17.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p157 = #flow.parameter.named<"model.layers.17.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p158 = #flow.parameter.named<"model.layers.17.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p159 = #flow.parameter.named<"model.layers.17.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p160 = #flow.parameter.named<"model.layers.17.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p161 = #flow.parameter.named<"model.layers.17.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p162 = #flow.parameter.named<"model.layers.17.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p163 = #flow.parameter.named<"model.layers.18.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p164 = #flow.parameter.named<"model.layers.18.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p165 = #flow.parameter.named<"model.layers.18.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p166 = #flow.parameter.named<"model.layers.18.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p167 = #flow.parameter.named<"model.layers.18.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p168 = #flow.parameter.named<"model.layers.18.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p169 = #flow.parameter.named<"model.layers.18.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p170 = #flow.parameter.named<"model.layers.18.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p171 = #flow.parameter.named<"model.layers.18.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p172 = #flow.parameter.named<"model.layers.19.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p173 = #flow.parameter.named<"model.layers.19.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p174 = #flow.parameter.named<"model.layers.19.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p175 = #flow.parameter.named<"model.layers.19.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p176 = #flow.parameter.named<"model.layers.19.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p177 = #flow.parameter.named<"model.layers.19.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p178 = #flow.parameter.named<"model.layers.19.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p179 = #flow.parameter.named<"model.layers.19.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p180 = #flow.parameter.named<"model.layers.19.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p181 = #flow.parameter.named<"model.layers.20.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p182 = #flow.parameter.named<"model.layers.20.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p183 = #flow.parameter.named<"model.layers.20.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p184 = #flow.parameter.named<"model.layers.20.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p185 = #flow.parameter.named<"model.layers.20.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p186 = #flow.parameter.named<"model.layers.20.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p187 = #flow.parameter.named<"model.layers.20.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p188 = #flow.parameter.named<"model.layers.20.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p189 = #flow.parameter.named<"model.layers.20.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p190 = #flow.parameter.named<"model.layers.21.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p191 = #flow.parameter.named<"model.layers.21.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p192 = #flow.parameter.named<"model.layers.21.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p193 = #flow.parameter.named<"model.layers.21.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p194 = #flow.parameter.named<"model.layers.21.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p195 = #flow.parameter.named<"model.layers.21.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p196 = #flow.parameter.named<"model.layers.21.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p197 = #flow.parameter.named<"model.layers.21.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p198 = #flow.parameter.named<"model.layers.21.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p199 = #flow.parameter.named<"model.layers.22.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p200 = #flow.parameter.named<"model.layers.22.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p201 = #flow.parameter.named<"model.layers.22.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p202 = #flow.parameter.named<"model.layers.22.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p203 = #flow.parameter.named<"model.layers.22.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p204 = #flow.parameter.named<"model.layers.22.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p205 = #flow.parameter.named<"model.layers.22.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p206 = #flow.parameter.named<"model.layers.22.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p207 = #flow.parameter.named<"model.layers.22.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p208 = #flow.parameter.named<"model.layers.23.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p209 = #flow.parameter.named<"model.layers.23.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p210 = #flow.parameter.named<"model.layers.23.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p211 = #flow.parameter.named<"model.layers.23.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p212 = #flow.parameter.named<"model.layers.23.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p213 = #flow.parameter.named<"model.layers.23.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p214 = #flow.parameter.named<"model.layers.23.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p215 = #flow.parameter.named<"model.layers.23.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p216 = #flow.parameter.named<"model.layers.23.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p217 = #flow.parameter.named<"model.layers.24.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p218 = #flow.parameter.named<"model.layers.24.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p219 = #flow.parameter.named<"model.layers.24.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p220 = #flow.parameter.named<"model.layers.24.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p221 = #flow.parameter.named<"model.layers.24.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p222 = #flow.parameter.named<"model.layers.24.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p223 = #flow.parameter.named<"model.layers.24.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p224 = #flow.parameter.named<"model.layers.24.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p225 = #flow.parameter.named<"model.layers.24.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p226 = #flow.parameter.named<"model.layers.25.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p227 = #flow.parameter.named<"model.layers.25.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p228 = #flow.parameter.named<"model.layers.25.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p229 = #flow.parameter.named<"model.layers.25.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p230 = #flow.parameter.named<"model.layers.25.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p231 = #flow.parameter.named<"model.layers.25.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p232 = #flow.parameter.named<"model.layers.25.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p233 = #flow.parameter.named<"model.layers.25.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p234 = #flow.parameter.named<"model.layers.25.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p235 = #flow.parameter.named<"model.layers.26.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p236 = #flow.parameter.named<"model.layers.26.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p237 = #flow.parameter.named<"model.layers.26.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p238 = #flow.parameter.named<"model.layers.26.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p239 = #flow.parameter.named<"model.layers.26.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p240 = #flow.parameter.named<"model.layers.26.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p241 = #flow.parameter.named<"model.layers.26.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p242 = #flow.parameter.named<"model.layers.26.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p243 = #flow.parameter.named<"model.layers.26.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p244 = #flow.parameter.named<"model.layers.27.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p245 = #flow.parameter.named<"model.layers.27.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p246 = #flow.parameter.named<"model.layers.27.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p247 = #flow.parameter.named<"model.layers.27.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p248 = #flow.parameter.named<"model.layers.27.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p249 = #flow.parameter.named<"model.layers.27.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p250 = #flow.parameter.named<"model.layers.27.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p251 = #flow.parameter.named<"model.layers.27.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p252 = #flow.parameter.named<"model.layers.27.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p253 = #flow.parameter.named<"model.layers.28.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p254 = #flow.parameter.named<"model.layers.28.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p255 = #flow.parameter.named<"model.layers.28.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p256 = #flow.parameter.named<"model.layers.28.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p257 = #flow.parameter.named<"model.layers.28.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p258 = #flow.parameter.named<"model.layers.28.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p259 = #flow.parameter.named<"model.layers.28.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p260 = #flow.parameter.named<"model.layers.28.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p261 = #flow.parameter.named<"model.layers.28.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p262 = #flow.parameter.named<"model.layers.29.input_layernorm.weight"> : tensor<576xbf16>
  util.global private @p263 = #flow.parameter.named<"model.layers.29.self_attn.q_proj.weight"> : tensor<576x576xbf16>
  util.global private @p264 = #flow.parameter.named<"model.layers.29.self_attn.k_proj.weight"> : tensor<192x576xbf16>
  util.global private @p265 = #flow.parameter.named<"model.layers.29.self_attn.v_proj.weight"> : tensor<192x576xbf16>
  util.global private @p266 = #flow.parameter.named<"model.layers.29.self_attn.o_proj.weight"> : tensor<576x576xbf16>
  util.global private @p267 = #flow.parameter.named<"model.layers.29.post_attention_layernorm.weight"> : tensor<576xbf16>
  util.global private @p268 = #flow.parameter.named<"model.layers.29.mlp.gate_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p269 = #flow.parameter.named<"model.layers.29.mlp.up_proj.weight"> : tensor<1536x576xbf16>
  util.global private @p270 = #flow.parameter.named<"model.layers.29.mlp.down_proj.weight"> : tensor<576x1536xbf16>
  util.global private @p271 = #flow.parameter.named<"model.norm.weight"> : tensor<576xbf16>
  func.func public @main(%arg0: tensor<?xi32>, %arg1: tensor<i32>, %arg2: tensor<30x2x3x?x64xf32> {tf.aliasing_output = 1 : i32}) -> (tensor<49152xf32> {jax.result_info = "result[0]"}, tensor<30x2x3x?x64xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<-1> : tensor<i32>
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?xi32>) -> tensor<i32>
    %1 = stablehlo.get_dimension_size %arg2, dim = 3 : (tensor<30x2x3x?x64xf32>) -> tensor<i32>
    %2 = stablehlo.compare GE, %0, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%2, %0) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'count'. Using the following polymorphic shapes specifications: args[0].shape = (count,),args[2].shape = (30, 2, 3, capacity, 64). Obtained dimension variables: 'count' = {0} from specification 'count' for dimension args[0].shape[0] (= {0}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %3 = stablehlo.compare GE, %1, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%3, %0, %1) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'capacity'. Using the following polymorphic shapes specifications: args[0].shape = (count,),args[2].shape = (30, 2, 3, capacity, 64). Obtained dimension variables: 'count' = {0} from specification 'count' for dimension args[0].shape[0] (= {0}), 'capacity' = {1} from specification 'capacity' for dimension args[2].shape[3] (= {1}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
    %4 = stablehlo.convert %0 : tensor<i32>
    %5 = stablehlo.multiply %4, %c_0 : tensor<i32>
    %6 = stablehlo.convert %1 : tensor<i32>
    %7 = stablehlo.add %6, %5 : tensor<i32>
    %8 = stablehlo.compare GE, %7, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %9 = stablehlo.convert %0 : tensor<i32>
    %10 = stablehlo.multiply %9, %c_0 : tensor<i32>
    %11 = stablehlo.convert %1 : tensor<i32>
    %12 = stablehlo.add %11, %10 : tensor<i32>
    stablehlo.custom_call @shape_assertion(%8, %12, %0, %1) {api_version = 2 : i32, error_message = "Input shapes do not match the symbolic shape constraint capacity >= count. Expected '- count + capacity' to be greater or equal to 0, but found {0}.  Using the following polymorphic shapes specifications: args[0].shape = (count,),args[2].shape = (30, 2, 3, capacity, 64). Obtained dimension variables: 'count' = {1} from specification 'count' for dimension args[0].shape[0] (= {1}), 'capacity' = {2} from specification 'capacity' for dimension args[2].shape[3] (= {2}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>, tensor<i32>, tensor<i32>) -> ()
    %13:2 = call @_wrapped_jax_export_main(%1, %0, %arg0, %arg1, %arg2) : (tensor<i32>, tensor<i32>, tensor<?xi32>, tensor<i32>, tensor<30x2x3x?x64xf32>) -> (tensor<49152xf32>, tensor<30x2x3x?x64xf32>)
    return %13#0, %13#1 : tensor<49152xf32>, tensor<30x2x3x?x64xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "capacity"}, %arg1: tensor<i32> {jax.global_constant = "count"}, %arg2: tensor<?xi32> loc("tokens"), %arg3: tensor<i32> loc("start"), %arg4: tensor<30x2x3x?x64xf32> {tf.aliasing_output = 1 : i32} loc("cache")) -> (tensor<49152xf32> {jax.result_info = "result[0]"}, tensor<30x2x3x?x64xf32> {jax.result_info = "result[1]"}) {
    %cst = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %cst_0 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c = stablehlo.constant dense<-1> : tensor<i32>
    %c_2 = stablehlo.constant dense<29> : tensor<i32>
    %c_3 = stablehlo.constant dense<28> : tensor<i32>
    %c_4 = stablehlo.constant dense<27> : tensor<i32>
    %c_5 = stablehlo.constant dense<26> : tensor<i32>
    %c_6 = stablehlo.constant dense<25> : tensor<i32>
    %c_7 = stablehlo.constant dense<24> : tensor<i32>
    %c_8 = stablehlo.constant dense<23> : tensor<i32>
    %c_9 = stablehlo.constant dense<22> : tensor<i32>
    %c_10 = stablehlo.constant dense<21> : tensor<i32>
    %c_11 = stablehlo.constant dense<20> : tensor<i32>
    %c_12 = stablehlo.constant dense<19> : tensor<i32>
    %c_13 = stablehlo.constant dense<18> : tensor<i32>
    %c_14 = stablehlo.constant dense<17> : tensor<i32>
    %c_15 = stablehlo.constant dense<16> : tensor<i32>
    %c_16 = stablehlo.constant dense<15> : tensor<i32>
    %c_17 = stablehlo.constant dense<14> : tensor<i32>
    %c_18 = stablehlo.constant dense<13> : tensor<i32>
    %c_19 = stablehlo.constant dense<12> : tensor<i32>
    %c_20 = stablehlo.constant dense<11> : tensor<i32>
    %c_21 = stablehlo.constant dense<10> : tensor<i32>
    %c_22 = stablehlo.constant dense<9> : tensor<i32>
    %c_23 = stablehlo.constant dense<8> : tensor<i32>
    %c_24 = stablehlo.constant dense<7> : tensor<i32>
    %c_25 = stablehlo.constant dense<6> : tensor<i32>
    %c_26 = stablehlo.constant dense<5> : tensor<i32>
    %c_27 = stablehlo.constant dense<4> : tensor<i32>
    %c_28 = stablehlo.constant dense<3> : tensor<i32>
    %c_29 = stablehlo.constant dense<2> : tensor<i32>
    %c_30 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_31 = stablehlo.constant dense<1> : tensor<i32>
    %c_32 = stablehlo.constant dense<49152> : tensor<i32>
    %c_33 = stablehlo.constant dense<0> : tensor<i32>
    %0 = util.global.load @p0 : tensor<49152x576xbf16>
    %1 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.dynamic_broadcast_in_dim %c_33, %1, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %3 = stablehlo.compare LT, %arg2, %2, SIGNED : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi1>
    %4 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.dynamic_broadcast_in_dim %c_32, %4, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %6 = stablehlo.add %arg2, %5 : tensor<?xi32>
    %7 = stablehlo.select %3, %6, %arg2 : tensor<?xi1>, tensor<?xi32>
    %8 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %9 = stablehlo.concatenate %8, %c_30, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %10 = stablehlo.dynamic_broadcast_in_dim %7, %9, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %11 = "stablehlo.gather"(%0, %10) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 576>}> : (tensor<49152x576xbf16>, tensor<?x1xi32>) -> tensor<?x576xbf16>
    %12 = stablehlo.convert %11 : (tensor<?x576xbf16>) -> tensor<?x576xf32>
    %13 = util.global.load @p1 : tensor<576xbf16>
    %14 = util.global.load @p2 : tensor<576x576xbf16>
    %15 = util.global.load @p3 : tensor<192x576xbf16>
    %16 = util.global.load @p4 : tensor<192x576xbf16>
    %17 = util.global.load @p5 : tensor<576x576xbf16>
    %18 = util.global.load @p6 : tensor<576xbf16>
    %19 = util.global.load @p7 : tensor<1536x576xbf16>
    %20 = util.global.load @p8 : tensor<1536x576xbf16>
    %21 = util.global.load @p9 : tensor<576x1536xbf16>
    %22:2 = call @layer(%arg0, %arg1, %13, %21, %19, %20, %18, %15, %17, %14, %16, %12, %arg4, %c_33, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %23 = util.global.load @p10 : tensor<576xbf16>
    %24 = util.global.load @p11 : tensor<576x576xbf16>
    %25 = util.global.load @p12 : tensor<192x576xbf16>
    %26 = util.global.load @p13 : tensor<192x576xbf16>
    %27 = util.global.load @p14 : tensor<576x576xbf16>
    %28 = util.global.load @p15 : tensor<576xbf16>
    %29 = util.global.load @p16 : tensor<1536x576xbf16>
    %30 = util.global.load @p17 : tensor<1536x576xbf16>
    %31 = util.global.load @p18 : tensor<576x1536xbf16>
    %32:2 = call @layer(%arg0, %arg1, %23, %31, %29, %30, %28, %25, %27, %24, %26, %22#0, %22#1, %c_31, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %33 = util.global.load @p19 : tensor<576xbf16>
    %34 = util.global.load @p20 : tensor<576x576xbf16>
    %35 = util.global.load @p21 : tensor<192x576xbf16>
    %36 = util.global.load @p22 : tensor<192x576xbf16>
    %37 = util.global.load @p23 : tensor<576x576xbf16>
    %38 = util.global.load @p24 : tensor<576xbf16>
    %39 = util.global.load @p25 : tensor<1536x576xbf16>
    %40 = util.global.load @p26 : tensor<1536x576xbf16>
    %41 = util.global.load @p27 : tensor<576x1536xbf16>
    %42:2 = call @layer(%arg0, %arg1, %33, %41, %39, %40, %38, %35, %37, %34, %36, %32#0, %32#1, %c_29, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %43 = util.global.load @p28 : tensor<576xbf16>
    %44 = util.global.load @p29 : tensor<576x576xbf16>
    %45 = util.global.load @p30 : tensor<192x576xbf16>
    %46 = util.global.load @p31 : tensor<192x576xbf16>
    %47 = util.global.load @p32 : tensor<576x576xbf16>
    %48 = util.global.load @p33 : tensor<576xbf16>
    %49 = util.global.load @p34 : tensor<1536x576xbf16>
    %50 = util.global.load @p35 : tensor<1536x576xbf16>
    %51 = util.global.load @p36 : tensor<576x1536xbf16>
    %52:2 = call @layer(%arg0, %arg1, %43, %51, %49, %50, %48, %45, %47, %44, %46, %42#0, %42#1, %c_28, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %53 = util.global.load @p37 : tensor<576xbf16>
    %54 = util.global.load @p38 : tensor<576x576xbf16>
    %55 = util.global.load @p39 : tensor<192x576xbf16>
    %56 = util.global.load @p40 : tensor<192x576xbf16>
    %57 = util.global.load @p41 : tensor<576x576xbf16>
    %58 = util.global.load @p42 : tensor<576xbf16>
    %59 = util.global.load @p43 : tensor<1536x576xbf16>
    %60 = util.global.load @p44 : tensor<1536x576xbf16>
    %61 = util.global.load @p45 : tensor<576x1536xbf16>
    %62:2 = call @layer(%arg0, %arg1, %53, %61, %59, %60, %58, %55, %57, %54, %56, %52#0, %52#1, %c_27, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %63 = util.global.load @p46 : tensor<576xbf16>
    %64 = util.global.load @p47 : tensor<576x576xbf16>
    %65 = util.global.load @p48 : tensor<192x576xbf16>
    %66 = util.global.load @p49 : tensor<192x576xbf16>
    %67 = util.global.load @p50 : tensor<576x576xbf16>
    %68 = util.global.load @p51 : tensor<576xbf16>
    %69 = util.global.load @p52 : tensor<1536x576xbf16>
    %70 = util.global.load @p53 : tensor<1536x576xbf16>
    %71 = util.global.load @p54 : tensor<576x1536xbf16>
    %72:2 = call @layer(%arg0, %arg1, %63, %71, %69, %70, %68, %65, %67, %64, %66, %62#0, %62#1, %c_26, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %73 = util.global.load @p55 : tensor<576xbf16>
    %74 = util.global.load @p56 : tensor<576x576xbf16>
    %75 = util.global.load @p57 : tensor<192x576xbf16>
    %76 = util.global.load @p58 : tensor<192x576xbf16>
    %77 = util.global.load @p59 : tensor<576x576xbf16>
    %78 = util.global.load @p60 : tensor<576xbf16>
    %79 = util.global.load @p61 : tensor<1536x576xbf16>
    %80 = util.global.load @p62 : tensor<1536x576xbf16>
    %81 = util.global.load @p63 : tensor<576x1536xbf16>
    %82:2 = call @layer(%arg0, %arg1, %73, %81, %79, %80, %78, %75, %77, %74, %76, %72#0, %72#1, %c_25, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %83 = util.global.load @p64 : tensor<576xbf16>
    %84 = util.global.load @p65 : tensor<576x576xbf16>
    %85 = util.global.load @p66 : tensor<192x576xbf16>
    %86 = util.global.load @p67 : tensor<192x576xbf16>
    %87 = util.global.load @p68 : tensor<576x576xbf16>
    %88 = util.global.load @p69 : tensor<576xbf16>
    %89 = util.global.load @p70 : tensor<1536x576xbf16>
    %90 = util.global.load @p71 : tensor<1536x576xbf16>
    %91 = util.global.load @p72 : tensor<576x1536xbf16>
    %92:2 = call @layer(%arg0, %arg1, %83, %91, %89, %90, %88, %85, %87, %84, %86, %82#0, %82#1, %c_24, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %93 = util.global.load @p73 : tensor<576xbf16>
    %94 = util.global.load @p74 : tensor<576x576xbf16>
    %95 = util.global.load @p75 : tensor<192x576xbf16>
    %96 = util.global.load @p76 : tensor<192x576xbf16>
    %97 = util.global.load @p77 : tensor<576x576xbf16>
    %98 = util.global.load @p78 : tensor<576xbf16>
    %99 = util.global.load @p79 : tensor<1536x576xbf16>
    %100 = util.global.load @p80 : tensor<1536x576xbf16>
    %101 = util.global.load @p81 : tensor<576x1536xbf16>
    %102:2 = call @layer(%arg0, %arg1, %93, %101, %99, %100, %98, %95, %97, %94, %96, %92#0, %92#1, %c_23, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %103 = util.global.load @p82 : tensor<576xbf16>
    %104 = util.global.load @p83 : tensor<576x576xbf16>
    %105 = util.global.load @p84 : tensor<192x576xbf16>
    %106 = util.global.load @p85 : tensor<192x576xbf16>
    %107 = util.global.load @p86 : tensor<576x576xbf16>
    %108 = util.global.load @p87 : tensor<576xbf16>
    %109 = util.global.load @p88 : tensor<1536x576xbf16>
    %110 = util.global.load @p89 : tensor<1536x576xbf16>
    %111 = util.global.load @p90 : tensor<576x1536xbf16>
    %112:2 = call @layer(%arg0, %arg1, %103, %111, %109, %110, %108, %105, %107, %104, %106, %102#0, %102#1, %c_22, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %113 = util.global.load @p91 : tensor<576xbf16>
    %114 = util.global.load @p92 : tensor<576x576xbf16>
    %115 = util.global.load @p93 : tensor<192x576xbf16>
    %116 = util.global.load @p94 : tensor<192x576xbf16>
    %117 = util.global.load @p95 : tensor<576x576xbf16>
    %118 = util.global.load @p96 : tensor<576xbf16>
    %119 = util.global.load @p97 : tensor<1536x576xbf16>
    %120 = util.global.load @p98 : tensor<1536x576xbf16>
    %121 = util.global.load @p99 : tensor<576x1536xbf16>
    %122:2 = call @layer(%arg0, %arg1, %113, %121, %119, %120, %118, %115, %117, %114, %116, %112#0, %112#1, %c_21, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %123 = util.global.load @p100 : tensor<576xbf16>
    %124 = util.global.load @p101 : tensor<576x576xbf16>
    %125 = util.global.load @p102 : tensor<192x576xbf16>
    %126 = util.global.load @p103 : tensor<192x576xbf16>
    %127 = util.global.load @p104 : tensor<576x576xbf16>
    %128 = util.global.load @p105 : tensor<576xbf16>
    %129 = util.global.load @p106 : tensor<1536x576xbf16>
    %130 = util.global.load @p107 : tensor<1536x576xbf16>
    %131 = util.global.load @p108 : tensor<576x1536xbf16>
    %132:2 = call @layer(%arg0, %arg1, %123, %131, %129, %130, %128, %125, %127, %124, %126, %122#0, %122#1, %c_20, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %133 = util.global.load @p109 : tensor<576xbf16>
    %134 = util.global.load @p110 : tensor<576x576xbf16>
    %135 = util.global.load @p111 : tensor<192x576xbf16>
    %136 = util.global.load @p112 : tensor<192x576xbf16>
    %137 = util.global.load @p113 : tensor<576x576xbf16>
    %138 = util.global.load @p114 : tensor<576xbf16>
    %139 = util.global.load @p115 : tensor<1536x576xbf16>
    %140 = util.global.load @p116 : tensor<1536x576xbf16>
    %141 = util.global.load @p117 : tensor<576x1536xbf16>
    %142:2 = call @layer(%arg0, %arg1, %133, %141, %139, %140, %138, %135, %137, %134, %136, %132#0, %132#1, %c_19, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %143 = util.global.load @p118 : tensor<576xbf16>
    %144 = util.global.load @p119 : tensor<576x576xbf16>
    %145 = util.global.load @p120 : tensor<192x576xbf16>
    %146 = util.global.load @p121 : tensor<192x576xbf16>
    %147 = util.global.load @p122 : tensor<576x576xbf16>
    %148 = util.global.load @p123 : tensor<576xbf16>
    %149 = util.global.load @p124 : tensor<1536x576xbf16>
    %150 = util.global.load @p125 : tensor<1536x576xbf16>
    %151 = util.global.load @p126 : tensor<576x1536xbf16>
    %152:2 = call @layer(%arg0, %arg1, %143, %151, %149, %150, %148, %145, %147, %144, %146, %142#0, %142#1, %c_18, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %153 = util.global.load @p127 : tensor<576xbf16>
    %154 = util.global.load @p128 : tensor<576x576xbf16>
    %155 = util.global.load @p129 : tensor<192x576xbf16>
    %156 = util.global.load @p130 : tensor<192x576xbf16>
    %157 = util.global.load @p131 : tensor<576x576xbf16>
    %158 = util.global.load @p132 : tensor<576xbf16>
    %159 = util.global.load @p133 : tensor<1536x576xbf16>
    %160 = util.global.load @p134 : tensor<1536x576xbf16>
    %161 = util.global.load @p135 : tensor<576x1536xbf16>
    %162:2 = call @layer(%arg0, %arg1, %153, %161, %159, %160, %158, %155, %157, %154, %156, %152#0, %152#1, %c_17, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %163 = util.global.load @p136 : tensor<576xbf16>
    %164 = util.global.load @p137 : tensor<576x576xbf16>
    %165 = util.global.load @p138 : tensor<192x576xbf16>
    %166 = util.global.load @p139 : tensor<192x576xbf16>
    %167 = util.global.load @p140 : tensor<576x576xbf16>
    %168 = util.global.load @p141 : tensor<576xbf16>
    %169 = util.global.load @p142 : tensor<1536x576xbf16>
    %170 = util.global.load @p143 : tensor<1536x576xbf16>
    %171 = util.global.load @p144 : tensor<576x1536xbf16>
    %172:2 = call @layer(%arg0, %arg1, %163, %171, %169, %170, %168, %165, %167, %164, %166, %162#0, %162#1, %c_16, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %173 = util.global.load @p145 : tensor<576xbf16>
    %174 = util.global.load @p146 : tensor<576x576xbf16>
    %175 = util.global.load @p147 : tensor<192x576xbf16>
    %176 = util.global.load @p148 : tensor<192x576xbf16>
    %177 = util.global.load @p149 : tensor<576x576xbf16>
    %178 = util.global.load @p150 : tensor<576xbf16>
    %179 = util.global.load @p151 : tensor<1536x576xbf16>
    %180 = util.global.load @p152 : tensor<1536x576xbf16>
    %181 = util.global.load @p153 : tensor<576x1536xbf16>
    %182:2 = call @layer(%arg0, %arg1, %173, %181, %179, %180, %178, %175, %177, %174, %176, %172#0, %172#1, %c_15, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %183 = util.global.load @p154 : tensor<576xbf16>
    %184 = util.global.load @p155 : tensor<576x576xbf16>
    %185 = util.global.load @p156 : tensor<192x576xbf16>
    %186 = util.global.load @p157 : tensor<192x576xbf16>
    %187 = util.global.load @p158 : tensor<576x576xbf16>
    %188 = util.global.load @p159 : tensor<576xbf16>
    %189 = util.global.load @p160 : tensor<1536x576xbf16>
    %190 = util.global.load @p161 : tensor<1536x576xbf16>
    %191 = util.global.load @p162 : tensor<576x1536xbf16>
    %192:2 = call @layer(%arg0, %arg1, %183, %191, %189, %190, %188, %185, %187, %184, %186, %182#0, %182#1, %c_14, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %193 = util.global.load @p163 : tensor<576xbf16>
    %194 = util.global.load @p164 : tensor<576x576xbf16>
    %195 = util.global.load @p165 : tensor<192x576xbf16>
    %196 = util.global.load @p166 : tensor<192x576xbf16>
    %197 = util.global.load @p167 : tensor<576x576xbf16>
    %198 = util.global.load @p168 : tensor<576xbf16>
    %199 = util.global.load @p169 : tensor<1536x576xbf16>
    %200 = util.global.load @p170 : tensor<1536x576xbf16>
    %201 = util.global.load @p171 : tensor<576x1536xbf16>
    %202:2 = call @layer(%arg0, %arg1, %193, %201, %199, %200, %198, %195, %197, %194, %196, %192#0, %192#1, %c_13, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %203 = util.global.load @p172 : tensor<576xbf16>
    %204 = util.global.load @p173 : tensor<576x576xbf16>
    %205 = util.global.load @p174 : tensor<192x576xbf16>
    %206 = util.global.load @p175 : tensor<192x576xbf16>
    %207 = util.global.load @p176 : tensor<576x576xbf16>
    %208 = util.global.load @p177 : tensor<576xbf16>
    %209 = util.global.load @p178 : tensor<1536x576xbf16>
    %210 = util.global.load @p179 : tensor<1536x576xbf16>
    %211 = util.global.load @p180 : tensor<576x1536xbf16>
    %212:2 = call @layer(%arg0, %arg1, %203, %211, %209, %210, %208, %205, %207, %204, %206, %202#0, %202#1, %c_12, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %213 = util.global.load @p181 : tensor<576xbf16>
    %214 = util.global.load @p182 : tensor<576x576xbf16>
    %215 = util.global.load @p183 : tensor<192x576xbf16>
    %216 = util.global.load @p184 : tensor<192x576xbf16>
    %217 = util.global.load @p185 : tensor<576x576xbf16>
    %218 = util.global.load @p186 : tensor<576xbf16>
    %219 = util.global.load @p187 : tensor<1536x576xbf16>
    %220 = util.global.load @p188 : tensor<1536x576xbf16>
    %221 = util.global.load @p189 : tensor<576x1536xbf16>
    %222:2 = call @layer(%arg0, %arg1, %213, %221, %219, %220, %218, %215, %217, %214, %216, %212#0, %212#1, %c_11, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %223 = util.global.load @p190 : tensor<576xbf16>
    %224 = util.global.load @p191 : tensor<576x576xbf16>
    %225 = util.global.load @p192 : tensor<192x576xbf16>
    %226 = util.global.load @p193 : tensor<192x576xbf16>
    %227 = util.global.load @p194 : tensor<576x576xbf16>
    %228 = util.global.load @p195 : tensor<576xbf16>
    %229 = util.global.load @p196 : tensor<1536x576xbf16>
    %230 = util.global.load @p197 : tensor<1536x576xbf16>
    %231 = util.global.load @p198 : tensor<576x1536xbf16>
    %232:2 = call @layer(%arg0, %arg1, %223, %231, %229, %230, %228, %225, %227, %224, %226, %222#0, %222#1, %c_10, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %233 = util.global.load @p199 : tensor<576xbf16>
    %234 = util.global.load @p200 : tensor<576x576xbf16>
    %235 = util.global.load @p201 : tensor<192x576xbf16>
    %236 = util.global.load @p202 : tensor<192x576xbf16>
    %237 = util.global.load @p203 : tensor<576x576xbf16>
    %238 = util.global.load @p204 : tensor<576xbf16>
    %239 = util.global.load @p205 : tensor<1536x576xbf16>
    %240 = util.global.load @p206 : tensor<1536x576xbf16>
    %241 = util.global.load @p207 : tensor<576x1536xbf16>
    %242:2 = call @layer(%arg0, %arg1, %233, %241, %239, %240, %238, %235, %237, %234, %236, %232#0, %232#1, %c_9, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %243 = util.global.load @p208 : tensor<576xbf16>
    %244 = util.global.load @p209 : tensor<576x576xbf16>
    %245 = util.global.load @p210 : tensor<192x576xbf16>
    %246 = util.global.load @p211 : tensor<192x576xbf16>
    %247 = util.global.load @p212 : tensor<576x576xbf16>
    %248 = util.global.load @p213 : tensor<576xbf16>
    %249 = util.global.load @p214 : tensor<1536x576xbf16>
    %250 = util.global.load @p215 : tensor<1536x576xbf16>
    %251 = util.global.load @p216 : tensor<576x1536xbf16>
    %252:2 = call @layer(%arg0, %arg1, %243, %251, %249, %250, %248, %245, %247, %244, %246, %242#0, %242#1, %c_8, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %253 = util.global.load @p217 : tensor<576xbf16>
    %254 = util.global.load @p218 : tensor<576x576xbf16>
    %255 = util.global.load @p219 : tensor<192x576xbf16>
    %256 = util.global.load @p220 : tensor<192x576xbf16>
    %257 = util.global.load @p221 : tensor<576x576xbf16>
    %258 = util.global.load @p222 : tensor<576xbf16>
    %259 = util.global.load @p223 : tensor<1536x576xbf16>
    %260 = util.global.load @p224 : tensor<1536x576xbf16>
    %261 = util.global.load @p225 : tensor<576x1536xbf16>
    %262:2 = call @layer(%arg0, %arg1, %253, %261, %259, %260, %258, %255, %257, %254, %256, %252#0, %252#1, %c_7, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %263 = util.global.load @p226 : tensor<576xbf16>
    %264 = util.global.load @p227 : tensor<576x576xbf16>
    %265 = util.global.load @p228 : tensor<192x576xbf16>
    %266 = util.global.load @p229 : tensor<192x576xbf16>
    %267 = util.global.load @p230 : tensor<576x576xbf16>
    %268 = util.global.load @p231 : tensor<576xbf16>
    %269 = util.global.load @p232 : tensor<1536x576xbf16>
    %270 = util.global.load @p233 : tensor<1536x576xbf16>
    %271 = util.global.load @p234 : tensor<576x1536xbf16>
    %272:2 = call @layer(%arg0, %arg1, %263, %271, %269, %270, %268, %265, %267, %264, %266, %262#0, %262#1, %c_6, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %273 = util.global.load @p235 : tensor<576xbf16>
    %274 = util.global.load @p236 : tensor<576x576xbf16>
    %275 = util.global.load @p237 : tensor<192x576xbf16>
    %276 = util.global.load @p238 : tensor<192x576xbf16>
    %277 = util.global.load @p239 : tensor<576x576xbf16>
    %278 = util.global.load @p240 : tensor<576xbf16>
    %279 = util.global.load @p241 : tensor<1536x576xbf16>
    %280 = util.global.load @p242 : tensor<1536x576xbf16>
    %281 = util.global.load @p243 : tensor<576x1536xbf16>
    %282:2 = call @layer(%arg0, %arg1, %273, %281, %279, %280, %278, %275, %277, %274, %276, %272#0, %272#1, %c_5, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %283 = util.global.load @p244 : tensor<576xbf16>
    %284 = util.global.load @p245 : tensor<576x576xbf16>
    %285 = util.global.load @p246 : tensor<192x576xbf16>
    %286 = util.global.load @p247 : tensor<192x576xbf16>
    %287 = util.global.load @p248 : tensor<576x576xbf16>
    %288 = util.global.load @p249 : tensor<576xbf16>
    %289 = util.global.load @p250 : tensor<1536x576xbf16>
    %290 = util.global.load @p251 : tensor<1536x576xbf16>
    %291 = util.global.load @p252 : tensor<576x1536xbf16>
    %292:2 = call @layer(%arg0, %arg1, %283, %291, %289, %290, %288, %285, %287, %284, %286, %282#0, %282#1, %c_4, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %293 = util.global.load @p253 : tensor<576xbf16>
    %294 = util.global.load @p254 : tensor<576x576xbf16>
    %295 = util.global.load @p255 : tensor<192x576xbf16>
    %296 = util.global.load @p256 : tensor<192x576xbf16>
    %297 = util.global.load @p257 : tensor<576x576xbf16>
    %298 = util.global.load @p258 : tensor<576xbf16>
    %299 = util.global.load @p259 : tensor<1536x576xbf16>
    %300 = util.global.load @p260 : tensor<1536x576xbf16>
    %301 = util.global.load @p261 : tensor<576x1536xbf16>
    %302:2 = call @layer(%arg0, %arg1, %293, %301, %299, %300, %298, %295, %297, %294, %296, %292#0, %292#1, %c_3, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %303 = util.global.load @p262 : tensor<576xbf16>
    %304 = util.global.load @p263 : tensor<576x576xbf16>
    %305 = util.global.load @p264 : tensor<192x576xbf16>
    %306 = util.global.load @p265 : tensor<192x576xbf16>
    %307 = util.global.load @p266 : tensor<576x576xbf16>
    %308 = util.global.load @p267 : tensor<576xbf16>
    %309 = util.global.load @p268 : tensor<1536x576xbf16>
    %310 = util.global.load @p269 : tensor<1536x576xbf16>
    %311 = util.global.load @p270 : tensor<576x1536xbf16>
    %312:2 = call @layer(%arg0, %arg1, %303, %311, %309, %310, %308, %305, %307, %304, %306, %302#0, %302#1, %c_2, %arg3) : (tensor<i32>, tensor<i32>, tensor<576xbf16>, tensor<576x1536xbf16>, tensor<1536x576xbf16>, tensor<1536x576xbf16>, tensor<576xbf16>, tensor<192x576xbf16>, tensor<576x576xbf16>, tensor<576x576xbf16>, tensor<192x576xbf16>, tensor<?x576xf32>, tensor<30x2x3x?x64xf32>, tensor<i32>, tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>)
    %313 = stablehlo.convert %arg1 : tensor<i32>
    %314 = stablehlo.add %313, %c : tensor<i32>
    %315 = stablehlo.convert %314 : tensor<i32>
    %316 = stablehlo.broadcast_in_dim %315, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %317 = "stablehlo.gather"(%312#0, %316) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [0]>, indices_are_sorted = true, slice_sizes = array<i64: 1, 576>}> : (tensor<?x576xf32>, tensor<1xi32>) -> tensor<1x576xf32>
    %318 = util.global.load @p271 : tensor<576xbf16>
    %319 = stablehlo.multiply %317, %317 : tensor<1x576xf32>
    %320 = stablehlo.reduce(%319 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<1x576xf32>, tensor<f32>) -> tensor<1xf32>
    %321 = stablehlo.broadcast_in_dim %320, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %322 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %323 = stablehlo.divide %321, %322 : tensor<1x1xf32>
    %324 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %325 = stablehlo.add %323, %324 : tensor<1x1xf32>
    %326 = stablehlo.rsqrt %325 : tensor<1x1xf32>
    %327 = stablehlo.broadcast_in_dim %326, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x576xf32>
    %328 = stablehlo.multiply %317, %327 : tensor<1x576xf32>
    %329 = stablehlo.convert %318 : (tensor<576xbf16>) -> tensor<576xf32>
    %330 = stablehlo.broadcast_in_dim %329, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %331 = stablehlo.multiply %328, %330 : tensor<1x576xf32>
    %332 = stablehlo.convert %0 : (tensor<49152x576xbf16>) -> tensor<49152x576xf32>
    %333 = stablehlo.transpose %332, dims = [1, 0] : (tensor<49152x576xf32>) -> tensor<576x49152xf32>
    %334 = stablehlo.dot_general %331, %333, contracting_dims = [1] x [0] : (tensor<1x576xf32>, tensor<576x49152xf32>) -> tensor<1x49152xf32>
    %335 = stablehlo.reshape %334 : (tensor<1x49152xf32>) -> tensor<49152xf32>
    return %335, %312#1 : tensor<49152xf32>, tensor<30x2x3x?x64xf32>
  }
  func.func private @layer(%arg0: tensor<i32> {jax.global_constant = "capacity"}, %arg1: tensor<i32> {jax.global_constant = "count"}, %arg2: tensor<576xbf16>, %arg3: tensor<576x1536xbf16>, %arg4: tensor<1536x576xbf16>, %arg5: tensor<1536x576xbf16>, %arg6: tensor<576xbf16>, %arg7: tensor<192x576xbf16>, %arg8: tensor<576x576xbf16>, %arg9: tensor<576x576xbf16>, %arg10: tensor<192x576xbf16>, %arg11: tensor<?x576xf32>, %arg12: tensor<30x2x3x?x64xf32>, %arg13: tensor<i32>, %arg14: tensor<i32>) -> (tensor<?x576xf32>, tensor<30x2x3x?x64xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_0 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %c = stablehlo.constant dense<2> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<3> : tensor<1xi32>
    %c_3 = stablehlo.constant dense<64> : tensor<1xi32>
    %c_4 = stablehlo.constant dense<9> : tensor<1xi32>
    %c_5 = stablehlo.constant dense<576> : tensor<1xi32>
    %cst_6 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %cst_7 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c_9 = stablehlo.constant dense<32> : tensor<1xi32>
    %c_10 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_11 = stablehlo.constant dense<0> : tensor<i32>
    %c_12 = stablehlo.constant dense<1> : tensor<i32>
    %cst_13 = stablehlo.constant dense<[1.000000e+00, 0.697830558, 0.486967534, 0.339820832, 0.237137377, 0.165481716, 0.115478195, 0.0805842205, 0.0562341325, 3.924190e-02, 0.0273841955, 0.0191095304, 0.013335214, 9.305720e-03, 0.00649381615, 0.00453158375, 0.00316227763, 0.00220673415, 0.00153992651, 0.00107460783, 7.49894185E-4, 5.23299095E-4, 3.65174114E-4, 2.54829676E-4, 1.7782794E-4, 1.24093771E-4, 8.6596432E-5, 6.04296401E-5, 4.21696495E-5, 2.94272722E-5, 2.05352499E-5, 1.43301259E-5]> : tensor<32xf32>
    %0 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.dynamic_iota %0, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    %2 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.dynamic_broadcast_in_dim %c_12, %2, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %4 = stablehlo.multiply %3, %1 : tensor<?xi32>
    %5 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.dynamic_broadcast_in_dim %c_11, %5, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %7 = stablehlo.add %6, %4 : tensor<?xi32>
    %8 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %9 = stablehlo.concatenate %8, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %10 = stablehlo.dynamic_broadcast_in_dim %7, %9, dims = [0] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x1xi32>
    %11 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.concatenate %11, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %13 = stablehlo.dynamic_broadcast_in_dim %arg14, %12, dims = [] : (tensor<i32>, tensor<2xi32>) -> tensor<?x1xi32>
    %14 = stablehlo.add %13, %10 : tensor<?x1xi32>
    %15 = stablehlo.convert %14 : (tensor<?x1xi32>) -> tensor<?x1xf32>
    %16 = stablehlo.broadcast_in_dim %cst_13, dims = [1] : (tensor<32xf32>) -> tensor<1x32xf32>
    %17 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %18 = stablehlo.concatenate %17, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %19 = stablehlo.dynamic_broadcast_in_dim %15, %18, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x32xf32>
    %20 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %21 = stablehlo.concatenate %20, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %22 = stablehlo.dynamic_broadcast_in_dim %16, %21, dims = [0, 1] : (tensor<1x32xf32>, tensor<2xi32>) -> tensor<?x32xf32>
    %23 = stablehlo.multiply %19, %22 : tensor<?x32xf32>
    %24 = stablehlo.multiply %arg11, %arg11 : tensor<?x576xf32>
    %25 = stablehlo.reduce(%24 init: %cst_8) applies stablehlo.add across dimensions = [1] : (tensor<?x576xf32>, tensor<f32>) -> tensor<?xf32>
    %26 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %27 = stablehlo.concatenate %26, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %28 = stablehlo.dynamic_broadcast_in_dim %25, %27, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x1xf32>
    %29 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %30 = stablehlo.concatenate %29, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %31 = stablehlo.dynamic_broadcast_in_dim %cst_7, %30, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1xf32>
    %32 = stablehlo.divide %28, %31 : tensor<?x1xf32>
    %33 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %34 = stablehlo.concatenate %33, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %35 = stablehlo.dynamic_broadcast_in_dim %cst_6, %34, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1xf32>
    %36 = stablehlo.add %32, %35 : tensor<?x1xf32>
    %37 = stablehlo.rsqrt %36 : tensor<?x1xf32>
    %38 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %39 = stablehlo.concatenate %38, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %40 = stablehlo.dynamic_broadcast_in_dim %37, %39, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x576xf32>
    %41 = stablehlo.multiply %arg11, %40 : tensor<?x576xf32>
    %42 = stablehlo.convert %arg2 : (tensor<576xbf16>) -> tensor<576xf32>
    %43 = stablehlo.broadcast_in_dim %42, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %44 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %45 = stablehlo.concatenate %44, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %46 = stablehlo.dynamic_broadcast_in_dim %43, %45, dims = [0, 1] : (tensor<1x576xf32>, tensor<2xi32>) -> tensor<?x576xf32>
    %47 = stablehlo.multiply %41, %46 : tensor<?x576xf32>
    %48 = stablehlo.convert %arg9 : (tensor<576x576xbf16>) -> tensor<576x576xf32>
    %49 = stablehlo.transpose %48, dims = [1, 0] : (tensor<576x576xf32>) -> tensor<576x576xf32>
    %50 = stablehlo.dot_general %47, %49, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x576xf32>) -> tensor<?x576xf32>
    %51 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %52 = stablehlo.concatenate %51, %c_4, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %53 = stablehlo.dynamic_reshape %50, %52 : (tensor<?x576xf32>, tensor<3xi32>) -> tensor<?x9x64xf32>
    %54 = stablehlo.transpose %53, dims = [1, 0, 2] : (tensor<?x9x64xf32>) -> tensor<9x?x64xf32>
    %55 = stablehlo.convert %arg7 : (tensor<192x576xbf16>) -> tensor<192x576xf32>
    %56 = stablehlo.transpose %55, dims = [1, 0] : (tensor<192x576xf32>) -> tensor<576x192xf32>
    %57 = stablehlo.dot_general %47, %56, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x192xf32>) -> tensor<?x192xf32>
    %58 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %59 = stablehlo.concatenate %58, %c_2, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %60 = stablehlo.dynamic_reshape %57, %59 : (tensor<?x192xf32>, tensor<3xi32>) -> tensor<?x3x64xf32>
    %61 = stablehlo.transpose %60, dims = [1, 0, 2] : (tensor<?x3x64xf32>) -> tensor<3x?x64xf32>
    %62 = stablehlo.convert %arg10 : (tensor<192x576xbf16>) -> tensor<192x576xf32>
    %63 = stablehlo.transpose %62, dims = [1, 0] : (tensor<192x576xf32>) -> tensor<576x192xf32>
    %64 = stablehlo.dot_general %47, %63, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x192xf32>) -> tensor<?x192xf32>
    %65 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %66 = stablehlo.concatenate %65, %c_2, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %67 = stablehlo.dynamic_reshape %64, %66 : (tensor<?x192xf32>, tensor<3xi32>) -> tensor<?x3x64xf32>
    %68 = stablehlo.transpose %67, dims = [1, 0, 2] : (tensor<?x3x64xf32>) -> tensor<3x?x64xf32>
    %69 = stablehlo.concatenate %c_1, %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %70 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %71 = stablehlo.concatenate %c_2, %70, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %72 = stablehlo.concatenate %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %73 = stablehlo.real_dynamic_slice %61, %69, %71, %72 : (tensor<3x?x64xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %74 = stablehlo.concatenate %c_1, %c_1, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %75 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %76 = stablehlo.concatenate %c_2, %75, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %77 = stablehlo.concatenate %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %78 = stablehlo.real_dynamic_slice %61, %74, %76, %77 : (tensor<3x?x64xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %79 = stablehlo.cosine %23 : tensor<?x32xf32>
    %80 = stablehlo.sine %23 : tensor<?x32xf32>
    %81 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %82 = stablehlo.concatenate %c_10, %81, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %83 = stablehlo.dynamic_broadcast_in_dim %79, %82, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %84 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %85 = stablehlo.concatenate %c_2, %84, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %86 = stablehlo.dynamic_broadcast_in_dim %83, %85, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %87 = stablehlo.multiply %73, %86 : tensor<3x?x32xf32>
    %88 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %89 = stablehlo.concatenate %c_10, %88, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %90 = stablehlo.dynamic_broadcast_in_dim %80, %89, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %91 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %92 = stablehlo.concatenate %c_2, %91, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %93 = stablehlo.dynamic_broadcast_in_dim %90, %92, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %94 = stablehlo.multiply %78, %93 : tensor<3x?x32xf32>
    %95 = stablehlo.subtract %87, %94 : tensor<3x?x32xf32>
    %96 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %97 = stablehlo.concatenate %c_10, %96, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %98 = stablehlo.dynamic_broadcast_in_dim %79, %97, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %99 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %100 = stablehlo.concatenate %c_2, %99, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %101 = stablehlo.dynamic_broadcast_in_dim %98, %100, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %102 = stablehlo.multiply %78, %101 : tensor<3x?x32xf32>
    %103 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %104 = stablehlo.concatenate %c_10, %103, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %105 = stablehlo.dynamic_broadcast_in_dim %80, %104, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %106 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %107 = stablehlo.concatenate %c_2, %106, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %108 = stablehlo.dynamic_broadcast_in_dim %105, %107, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<3x?x32xf32>
    %109 = stablehlo.multiply %73, %108 : tensor<3x?x32xf32>
    %110 = stablehlo.add %102, %109 : tensor<3x?x32xf32>
    %111 = stablehlo.concatenate %95, %110, dim = 2 : (tensor<3x?x32xf32>, tensor<3x?x32xf32>) -> tensor<3x?x64xf32>
    %112 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %113 = stablehlo.concatenate %c_10, %c_2, %112, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %114 = stablehlo.dynamic_broadcast_in_dim %111, %113, dims = [1, 2, 3] : (tensor<3x?x64xf32>, tensor<4xi32>) -> tensor<1x3x?x64xf32>
    %115 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %116 = stablehlo.concatenate %c_10, %c_2, %115, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %117 = stablehlo.dynamic_broadcast_in_dim %68, %116, dims = [1, 2, 3] : (tensor<3x?x64xf32>, tensor<4xi32>) -> tensor<1x3x?x64xf32>
    %118 = stablehlo.concatenate %114, %117, dim = 0 : (tensor<1x3x?x64xf32>, tensor<1x3x?x64xf32>) -> tensor<2x3x?x64xf32>
    %119 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %120 = stablehlo.concatenate %c_10, %c, %c_2, %119, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %121 = stablehlo.dynamic_broadcast_in_dim %118, %120, dims = [1, 2, 3, 4] : (tensor<2x3x?x64xf32>, tensor<5xi32>) -> tensor<1x2x3x?x64xf32>
    %122 = stablehlo.dynamic_update_slice %arg12, %121, %arg13, %c_11, %c_11, %arg14, %c_11 : (tensor<30x2x3x?x64xf32>, tensor<1x2x3x?x64xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<30x2x3x?x64xf32>
    %123 = call @dynamic_index_in_dim(%arg0, %arg1, %122, %arg13) : (tensor<i32>, tensor<i32>, tensor<30x2x3x?x64xf32>, tensor<i32>) -> tensor<2x3x?x64xf32>
    %124 = stablehlo.concatenate %c_1, %c_1, %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %125 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %126 = stablehlo.concatenate %c_10, %c_2, %125, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %127 = stablehlo.concatenate %c_10, %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %128 = stablehlo.real_dynamic_slice %123, %124, %126, %127 : (tensor<2x3x?x64xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x3x?x64xf32>
    %129 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %130 = stablehlo.concatenate %c_2, %129, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %131 = stablehlo.dynamic_reshape %128, %130 : (tensor<1x3x?x64xf32>, tensor<3xi32>) -> tensor<3x?x64xf32>
    %132 = stablehlo.concatenate %c_10, %c_1, %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %133 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %134 = stablehlo.concatenate %c, %c_2, %133, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %135 = stablehlo.concatenate %c_10, %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %136 = stablehlo.real_dynamic_slice %123, %132, %134, %135 : (tensor<2x3x?x64xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x3x?x64xf32>
    %137 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %138 = stablehlo.concatenate %c_2, %137, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %139 = stablehlo.dynamic_reshape %136, %138 : (tensor<1x3x?x64xf32>, tensor<3xi32>) -> tensor<3x?x64xf32>
    %140 = stablehlo.concatenate %c_1, %c_1, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %141 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %142 = stablehlo.concatenate %c_4, %141, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %143 = stablehlo.concatenate %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %144 = stablehlo.real_dynamic_slice %54, %140, %142, %143 : (tensor<9x?x64xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %145 = stablehlo.concatenate %c_1, %c_1, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %146 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %147 = stablehlo.concatenate %c_4, %146, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %148 = stablehlo.concatenate %c_10, %c_10, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %149 = stablehlo.real_dynamic_slice %54, %145, %147, %148 : (tensor<9x?x64xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %150 = stablehlo.cosine %23 : tensor<?x32xf32>
    %151 = stablehlo.sine %23 : tensor<?x32xf32>
    %152 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %153 = stablehlo.concatenate %c_10, %152, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %154 = stablehlo.dynamic_broadcast_in_dim %150, %153, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %155 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %156 = stablehlo.concatenate %c_4, %155, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %157 = stablehlo.dynamic_broadcast_in_dim %154, %156, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %158 = stablehlo.multiply %144, %157 : tensor<9x?x32xf32>
    %159 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %160 = stablehlo.concatenate %c_10, %159, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %161 = stablehlo.dynamic_broadcast_in_dim %151, %160, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %162 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %163 = stablehlo.concatenate %c_4, %162, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %164 = stablehlo.dynamic_broadcast_in_dim %161, %163, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %165 = stablehlo.multiply %149, %164 : tensor<9x?x32xf32>
    %166 = stablehlo.subtract %158, %165 : tensor<9x?x32xf32>
    %167 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %168 = stablehlo.concatenate %c_10, %167, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %169 = stablehlo.dynamic_broadcast_in_dim %150, %168, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %170 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %171 = stablehlo.concatenate %c_4, %170, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %172 = stablehlo.dynamic_broadcast_in_dim %169, %171, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %173 = stablehlo.multiply %149, %172 : tensor<9x?x32xf32>
    %174 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %175 = stablehlo.concatenate %c_10, %174, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %176 = stablehlo.dynamic_broadcast_in_dim %151, %175, dims = [1, 2] : (tensor<?x32xf32>, tensor<3xi32>) -> tensor<1x?x32xf32>
    %177 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %178 = stablehlo.concatenate %c_4, %177, %c_9, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %179 = stablehlo.dynamic_broadcast_in_dim %176, %178, dims = [0, 1, 2] : (tensor<1x?x32xf32>, tensor<3xi32>) -> tensor<9x?x32xf32>
    %180 = stablehlo.multiply %144, %179 : tensor<9x?x32xf32>
    %181 = stablehlo.add %173, %180 : tensor<9x?x32xf32>
    %182 = stablehlo.concatenate %166, %181, dim = 2 : (tensor<9x?x32xf32>, tensor<9x?x32xf32>) -> tensor<9x?x64xf32>
    %183 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %184 = stablehlo.concatenate %c_2, %c_2, %183, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %185 = stablehlo.dynamic_reshape %182, %184 : (tensor<9x?x64xf32>, tensor<4xi32>) -> tensor<3x3x?x64xf32>
    %186 = stablehlo.dot_general %185, %131, batching_dims = [0] x [0], contracting_dims = [3] x [2] : (tensor<3x3x?x64xf32>, tensor<3x?x64xf32>) -> tensor<3x3x?x?xf32>
    %187 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %188 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %189 = stablehlo.concatenate %c_2, %c_2, %187, %188, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %190 = stablehlo.dynamic_broadcast_in_dim %cst_0, %189, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<3x3x?x?xf32>
    %191 = stablehlo.multiply %186, %190 : tensor<3x3x?x?xf32>
    %192 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %193 = stablehlo.dynamic_iota %192, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
    %194 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %195 = stablehlo.dynamic_broadcast_in_dim %c_12, %194, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %196 = stablehlo.multiply %195, %193 : tensor<?xi32>
    %197 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %198 = stablehlo.dynamic_broadcast_in_dim %c_11, %197, dims = [] : (tensor<i32>, tensor<1xi32>) -> tensor<?xi32>
    %199 = stablehlo.add %198, %196 : tensor<?xi32>
    %200 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %201 = stablehlo.concatenate %c_10, %200, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %202 = stablehlo.dynamic_broadcast_in_dim %199, %201, dims = [1] : (tensor<?xi32>, tensor<2xi32>) -> tensor<1x?xi32>
    %203 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %204 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %205 = stablehlo.concatenate %203, %204, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %206 = stablehlo.dynamic_broadcast_in_dim %202, %205, dims = [0, 1] : (tensor<1x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
    %207 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %208 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %209 = stablehlo.concatenate %207, %208, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %210 = stablehlo.dynamic_broadcast_in_dim %14, %209, dims = [0, 1] : (tensor<?x1xi32>, tensor<2xi32>) -> tensor<?x?xi32>
    %211 = stablehlo.compare LE, %206, %210, SIGNED : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi1>
    %212 = call @_where(%arg0, %arg1, %211, %191, %cst) : (tensor<i32>, tensor<i32>, tensor<?x?xi1>, tensor<3x3x?x?xf32>, tensor<f32>) -> tensor<3x3x?x?xf32>
    %213 = stablehlo.reduce(%212 init: %cst) applies stablehlo.maximum across dimensions = [3] : (tensor<3x3x?x?xf32>, tensor<f32>) -> tensor<3x3x?xf32>
    %214 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %215 = stablehlo.concatenate %c_2, %c_2, %214, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %216 = stablehlo.dynamic_broadcast_in_dim %cst, %215, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<3x3x?xf32>
    %217 = stablehlo.maximum %216, %213 : tensor<3x3x?xf32>
    %218 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %219 = stablehlo.concatenate %c_2, %c_2, %218, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %220 = stablehlo.dynamic_broadcast_in_dim %217, %219, dims = [0, 1, 2] : (tensor<3x3x?xf32>, tensor<4xi32>) -> tensor<3x3x?x1xf32>
    %221 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %222 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %223 = stablehlo.concatenate %c_2, %c_2, %221, %222, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %224 = stablehlo.dynamic_broadcast_in_dim %220, %223, dims = [0, 1, 2, 3] : (tensor<3x3x?x1xf32>, tensor<4xi32>) -> tensor<3x3x?x?xf32>
    %225 = stablehlo.subtract %212, %224 : tensor<3x3x?x?xf32>
    %226 = stablehlo.exponential %225 : tensor<3x3x?x?xf32>
    %227 = stablehlo.reduce(%226 init: %cst_8) applies stablehlo.add across dimensions = [3] : (tensor<3x3x?x?xf32>, tensor<f32>) -> tensor<3x3x?xf32>
    %228 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %229 = stablehlo.concatenate %c_2, %c_2, %228, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %230 = stablehlo.dynamic_broadcast_in_dim %227, %229, dims = [0, 1, 2] : (tensor<3x3x?xf32>, tensor<4xi32>) -> tensor<3x3x?x1xf32>
    %231 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %232 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %233 = stablehlo.concatenate %c_2, %c_2, %231, %232, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %234 = stablehlo.dynamic_broadcast_in_dim %230, %233, dims = [0, 1, 2, 3] : (tensor<3x3x?x1xf32>, tensor<4xi32>) -> tensor<3x3x?x?xf32>
    %235 = stablehlo.divide %226, %234 : tensor<3x3x?x?xf32>
    %236 = stablehlo.dot_general %235, %139, batching_dims = [0] x [0], contracting_dims = [3] x [1] : (tensor<3x3x?x?xf32>, tensor<3x?x64xf32>) -> tensor<3x3x?x64xf32>
    %237 = stablehlo.transpose %236, dims = [2, 0, 1, 3] : (tensor<3x3x?x64xf32>) -> tensor<?x3x3x64xf32>
    %238 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %239 = stablehlo.concatenate %238, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %240 = stablehlo.dynamic_reshape %237, %239 : (tensor<?x3x3x64xf32>, tensor<2xi32>) -> tensor<?x576xf32>
    %241 = stablehlo.convert %arg8 : (tensor<576x576xbf16>) -> tensor<576x576xf32>
    %242 = stablehlo.transpose %241, dims = [1, 0] : (tensor<576x576xf32>) -> tensor<576x576xf32>
    %243 = stablehlo.dot_general %240, %242, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x576xf32>) -> tensor<?x576xf32>
    %244 = stablehlo.add %arg11, %243 : tensor<?x576xf32>
    %245 = stablehlo.multiply %244, %244 : tensor<?x576xf32>
    %246 = stablehlo.reduce(%245 init: %cst_8) applies stablehlo.add across dimensions = [1] : (tensor<?x576xf32>, tensor<f32>) -> tensor<?xf32>
    %247 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %248 = stablehlo.concatenate %247, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %249 = stablehlo.dynamic_broadcast_in_dim %246, %248, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x1xf32>
    %250 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %251 = stablehlo.concatenate %250, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %252 = stablehlo.dynamic_broadcast_in_dim %cst_7, %251, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1xf32>
    %253 = stablehlo.divide %249, %252 : tensor<?x1xf32>
    %254 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %255 = stablehlo.concatenate %254, %c_10, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %256 = stablehlo.dynamic_broadcast_in_dim %cst_6, %255, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1xf32>
    %257 = stablehlo.add %253, %256 : tensor<?x1xf32>
    %258 = stablehlo.rsqrt %257 : tensor<?x1xf32>
    %259 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %260 = stablehlo.concatenate %259, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %261 = stablehlo.dynamic_broadcast_in_dim %258, %260, dims = [0, 1] : (tensor<?x1xf32>, tensor<2xi32>) -> tensor<?x576xf32>
    %262 = stablehlo.multiply %244, %261 : tensor<?x576xf32>
    %263 = stablehlo.convert %arg6 : (tensor<576xbf16>) -> tensor<576xf32>
    %264 = stablehlo.broadcast_in_dim %263, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %265 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %266 = stablehlo.concatenate %265, %c_5, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %267 = stablehlo.dynamic_broadcast_in_dim %264, %266, dims = [0, 1] : (tensor<1x576xf32>, tensor<2xi32>) -> tensor<?x576xf32>
    %268 = stablehlo.multiply %262, %267 : tensor<?x576xf32>
    %269 = stablehlo.convert %arg4 : (tensor<1536x576xbf16>) -> tensor<1536x576xf32>
    %270 = stablehlo.transpose %269, dims = [1, 0] : (tensor<1536x576xf32>) -> tensor<576x1536xf32>
    %271 = stablehlo.dot_general %268, %270, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x1536xf32>) -> tensor<?x1536xf32>
    %272 = call @silu(%arg0, %arg1, %271) : (tensor<i32>, tensor<i32>, tensor<?x1536xf32>) -> tensor<?x1536xf32>
    %273 = stablehlo.convert %arg5 : (tensor<1536x576xbf16>) -> tensor<1536x576xf32>
    %274 = stablehlo.transpose %273, dims = [1, 0] : (tensor<1536x576xf32>) -> tensor<576x1536xf32>
    %275 = stablehlo.dot_general %268, %274, contracting_dims = [1] x [0] : (tensor<?x576xf32>, tensor<576x1536xf32>) -> tensor<?x1536xf32>
    %276 = stablehlo.multiply %272, %275 : tensor<?x1536xf32>
    %277 = stablehlo.convert %arg3 : (tensor<576x1536xbf16>) -> tensor<576x1536xf32>
    %278 = stablehlo.transpose %277, dims = [1, 0] : (tensor<576x1536xf32>) -> tensor<1536x576xf32>
    %279 = stablehlo.dot_general %276, %278, contracting_dims = [1] x [0] : (tensor<?x1536xf32>, tensor<1536x576xf32>) -> tensor<?x576xf32>
    %280 = stablehlo.add %244, %279 : tensor<?x576xf32>
    return %280, %122 : tensor<?x576xf32>, tensor<30x2x3x?x64xf32>
  }
  func.func private @dynamic_index_in_dim(%arg0: tensor<i32> {jax.global_constant = "capacity"}, %arg1: tensor<i32> {jax.global_constant = "count"}, %arg2: tensor<30x2x3x?x64xf32>, %arg3: tensor<i32>) -> tensor<2x3x?x64xf32> {
    %c = stablehlo.constant dense<30> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<64> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %c_3 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_4 = stablehlo.constant dense<2> : tensor<1xi32>
    %c_5 = stablehlo.constant dense<3> : tensor<1xi32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %c_3, %c_4, %c_5, %0, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %2 = stablehlo.concatenate %c_0, %c_0, %c_0, %c_0, %c_0, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %3 = stablehlo.reshape %arg3 : (tensor<i32>) -> tensor<1xi32>
    %4 = stablehlo.reshape %c_2 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.reshape %c_2 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.reshape %c_2 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.reshape %c_2 : (tensor<i32>) -> tensor<1xi32>
    %8 = stablehlo.concatenate %3, %4, %5, %6, %7, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %9 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.concatenate %c, %c_4, %c_5, %9, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %11 = stablehlo.subtract %10, %1 : tensor<5xi32>
    %12 = stablehlo.clamp %2, %8, %11 : tensor<5xi32>
    %13 = stablehlo.add %12, %1 : tensor<5xi32>
    %14 = stablehlo.concatenate %c_3, %c_3, %c_3, %c_3, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
    %15 = stablehlo.real_dynamic_slice %arg2, %12, %13, %14 : (tensor<30x2x3x?x64xf32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>) -> tensor<1x2x3x?x64xf32>
    %16 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %17 = stablehlo.concatenate %c_4, %c_5, %16, %c_1, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %18 = stablehlo.dynamic_reshape %15, %17 : (tensor<1x2x3x?x64xf32>, tensor<4xi32>) -> tensor<2x3x?x64xf32>
    return %18 : tensor<2x3x?x64xf32>
  }
  func.func private @_where(%arg0: tensor<i32> {jax.global_constant = "capacity"}, %arg1: tensor<i32> {jax.global_constant = "count"}, %arg2: tensor<?x?xi1>, %arg3: tensor<3x3x?x?xf32>, %arg4: tensor<f32>) -> tensor<3x3x?x?xf32> {
    %c = stablehlo.constant dense<3> : tensor<1xi32>
    %0 = stablehlo.convert %arg4 : tensor<f32>
    %1 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %2 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.concatenate %c, %c, %1, %2, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %4 = stablehlo.dynamic_broadcast_in_dim %arg2, %3, dims = [2, 3] : (tensor<?x?xi1>, tensor<4xi32>) -> tensor<3x3x?x?xi1>
    %5 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %6 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.concatenate %c, %c, %5, %6, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %8 = stablehlo.dynamic_broadcast_in_dim %0, %7, dims = [] : (tensor<f32>, tensor<4xi32>) -> tensor<3x3x?x?xf32>
    %9 = stablehlo.select %4, %arg3, %8 : tensor<3x3x?x?xi1>, tensor<3x3x?x?xf32>
    return %9 : tensor<3x3x?x?xf32>
  }
  func.func private @silu(%arg0: tensor<i32> {jax.global_constant = "capacity"}, %arg1: tensor<i32> {jax.global_constant = "count"}, %arg2: tensor<?x1536xf32>) -> tensor<?x1536xf32> {
    %c = stablehlo.constant dense<1536> : tensor<1xi32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = stablehlo.negate %arg2 : tensor<?x1536xf32>
    %1 = stablehlo.exponential %0 : tensor<?x1536xf32>
    %2 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.concatenate %2, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %4 = stablehlo.dynamic_broadcast_in_dim %cst, %3, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1536xf32>
    %5 = stablehlo.add %4, %1 : tensor<?x1536xf32>
    %6 = stablehlo.reshape %arg1 : (tensor<i32>) -> tensor<1xi32>
    %7 = stablehlo.concatenate %6, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %8 = stablehlo.dynamic_broadcast_in_dim %cst, %7, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x1536xf32>
    %9 = stablehlo.divide %8, %5 : tensor<?x1536xf32>
    %10 = stablehlo.multiply %arg2, %9 : tensor<?x1536xf32>
    return %10 : tensor<?x1536xf32>
  }
}
