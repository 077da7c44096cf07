// The packet codec has no types of its own.
declare module "u8-mqtt-packet/esm/codec_v4_client.js" {
  const version4: object;
  export default version4;
}

declare module "u8-mqtt-packet/esm/codec_bind.js" {
  type Packet =
    | { type: "publish"; topic: string; payload: Uint8Array<ArrayBuffer> }
    | { type: "connack"; reason: number }
    | { type: "suback"; answers: number[] }
    | { type: "pingresp" };

  export default function packets(
    level: 4,
    options: object,
  ): {
    mqtt_stream(): {
      decode(bytes: Uint8Array): Packet[];
      encode_pkt(type: string, packet?: object): Uint8Array<ArrayBuffer>;
    };
  };
}
