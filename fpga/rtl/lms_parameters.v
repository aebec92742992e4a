// What a key's two type codes mean (RFC 8554, tables 1 and 2; RFC 9858, tables 1 and 2).
//
// The codes of SHA-256 are five heights from 5 and four widths from 1, for n = 32 and then n = 24.
module lms_parameters #(
    parameter N = 0,
    parameter H = 0,
    parameter W = 0
) (
    input wire [3:0] lms_type,
    input wire [3:0] ots_type,

    output wire        known,           // the rest means nothing without this
    output wire        n_is_24,
    output wire [25:0] leaves,          // 2^h
    output wire [25:0] leaf_mask,       // 2^h - 1
    output wire [ 1:0] log2_w,
    output reg  [11:0] signature_words
);
    // Counted from 0: h is 5 * (height + 1), and w is 2^width.
    localparam integer ONLY_HEIGHT = H / 5 - 1, ONLY_WIDTH = $clog2(W);

    wire short_tree = lms_type >= 10;
    wire short_ots = ots_type >= 5;
    wire [2:0] coded_height = lms_type[2:0] - (short_tree ? 3'd2 : 3'd5);
    wire [1:0] coded_width = ots_type[1:0] - 2'd1;

    // A fixed parameter takes the place of the code, and synthesis drops what depends on it.
    wire [2:0] height = H == 0 ? coded_height : ONLY_HEIGHT[2:0];
    assign log2_w = W == 0 ? coded_width : ONLY_WIDTH[1:0];
    assign n_is_24 = N == 0 ? short_tree : N == 24;

    assign known = lms_type >= 5 && lms_type <= 14 && ots_type >= 1 && ots_type <= 8 &&
        short_tree == n_is_24 && short_ots == n_is_24 &&
        coded_height == height && coded_width == log2_w;

    assign leaf_mask =
        {1'b0, {5{height > 3}}, {5{height > 2}}, {5{height > 1}}, {5{height > 0}}, 5'h1f};
    assign leaves = {leaf_mask[24:0], 1'b1} & ~leaf_mask;

    // q and two type codes; C, the p chains and the path.
    function [11:0] words(input [11:0] n, input [11:0] p, input [11:0] h);
        words = 12'd3 + n / 12'd4 * (12'd1 + p + h);
    endfunction

    reg [11:0] h;
    always @* begin
        signature_words = 0;
        for (h = 5; h <= 25; h = h + 5) begin
            if ({9'd0, height} == h / 5 - 1) begin
                case ({n_is_24, log2_w})
                    3'd0: signature_words = words(32, 265, h);
                    3'd1: signature_words = words(32, 133, h);
                    3'd2: signature_words = words(32, 67, h);
                    3'd3: signature_words = words(32, 34, h);
                    3'd4: signature_words = words(24, 200, h);
                    3'd5: signature_words = words(24, 101, h);
                    3'd6: signature_words = words(24, 51, h);
                    3'd7: signature_words = words(24, 26, h);
                endcase
            end
        end
    end
endmodule
