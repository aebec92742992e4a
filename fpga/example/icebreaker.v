// Secure boot on an iCEBreaker (iCE40 UP5K): holds a system in reset until the image in the SPI
// flash has been verified. key-rom.js writes the key's file, and pack.js lays out the flash.
module icebreaker #(
    parameter KEY_FILE = "key.hex"
) (
    input wire clock,
    input wire button_n,  // checks again

    output wire flash_select_n,
    output wire flash_clock,
    output wire flash_out,
    input  wire flash_in,
    output wire flash_protect_n,
    output wire flash_hold_n,

    // Active high, because an iCE40 pulls its pins up until it is configured.
    output wire system_reset,
    output wire green_n,
    output wire red_n
);
    localparam [23:0] LENGTHS_AT = 24'h100000, SIGNATURE_AT = 24'h100008, IMAGE_AT = 24'h120000;
    localparam [31:0] LONGEST_IMAGE = 32'h1000000 - {8'd0, IMAGE_AT};

    // A reset of 128 cycles, after configuration and after the button.
    reg [1:0] pressed = 2'b00;
    reg [7:0] uptime = 8'd0;
    wire reset = !uptime[7];
    always @(posedge clock) begin
        pressed <= {pressed[0], !button_n};
        uptime <= pressed[1] ? 8'd0 : uptime + {7'd0, reset};
    end

    // The key is part of the bitstream. Its length is in the last word.
    reg [31:0] key[0:15];
    initial $readmemh(KEY_FILE, key);

    localparam [1:0] SIGNATURE_LENGTH = 0, IMAGE_LENGTH = 1, VERIFY = 2, TOO_LONG = 3;
    reg [1:0] state = SIGNATURE_LENGTH;
    reg [23:0] image_address, image_left;
    reg [31:0] signature_bytes;
    reg start;

    wire accept, reject, read_valid, read_key, message_ready, flash_ready;
    wire [14:0] read_address;
    wire [31:0] flash_data;
    wire refused = reject || state == TOO_LONG;
    wire image_ended = image_left == 0;

    always @(posedge clock) begin
        start <= 1'b0;
        if (reset) begin
            state <= SIGNATURE_LENGTH;
        end else if (flash_ready && state == SIGNATURE_LENGTH) begin
            {state, signature_bytes} <= {IMAGE_LENGTH, flash_data};
        end else if (flash_ready && state == IMAGE_LENGTH) begin
            {image_address, image_left} <= {IMAGE_AT, flash_data[23:0]};
            {state, start} <= flash_data <= LONGEST_IMAGE ? {VERIFY, 1'b1} : {TOO_LONG, 1'b0};
        end else if (flash_ready && message_ready) begin
            {image_address, image_left} <= {image_address + 24'd1, image_left - 24'd1};
        end
    end

    // The core never waits on both ports at once, so they share the flash.
    spi_flash_reader flash (
        .clock(clock),
        .reset(reset || accept || refused),
        .valid(state != VERIFY || read_valid && !read_key || message_ready && !image_ended),
        .address(
            state != VERIFY ? LENGTHS_AT + (state == IMAGE_LENGTH ? 24'd4 : 24'd0) :
            message_ready ? image_address : SIGNATURE_AT + {7'd0, read_address, 2'd0}),
        .whole_word(!message_ready),
        .ready(flash_ready),
        .data(flash_data),
        .flash_select_n(flash_select_n),
        .flash_clock(flash_clock),
        .flash_out(flash_out),
        .flash_in(flash_in)
    );

    // verilator lint_off PINMISSING
    lms_verifier verifier (
        .clock(clock),
        .reset(reset),
        .start(start),
        .key_bytes(key[15]),
        .signature_bytes(signature_bytes),
        .accept(accept),
        .reject(reject),
        .read_valid(read_valid),
        .read_key(read_key),
        .read_address(read_address),
        .read_ready(read_key || flash_ready),
        .read_data(read_key ? key[read_address[3:0]] : flash_data),
        .message_valid(image_ended || flash_ready),
        .message_ready(message_ready),
        .message_data(flash_data[7:0]),
        .message_end(image_ended)
    );
    // verilator lint_on PINMISSING

    assign {flash_protect_n, flash_hold_n} = 2'b11;
    assign system_reset = !accept;
    assign green_n = !accept;
    assign red_n = !refused;
endmodule
