use super::*;

#[test]
fn the_lowest_of_four_is_dropped() {
    let dice: Expr = "4D6 k3".parse().unwrap();
    let mut faces = [3, 1, 6, 5].into_iter();
    assert_eq!(dice.roll(&mut |_| faces.next()).unwrap().total, 14);
    let (ways, out_of) = dice.odds().unwrap().small().unwrap();
    assert_eq!((ways[15], out_of), ((18, 21), 1296));
    let (ways, out_of) = "3d6"
        .parse::<Expr>()
        .unwrap()
        .odds()
        .unwrap()
        .small()
        .unwrap();
    assert_eq!((ways[7], out_of), ((10, 27), 216));
    assert_eq!(find("take 2d6+1 damage (d8)"), [5..10, 19..21]);
}
